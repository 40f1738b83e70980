package org.envmatrix.run.schedule;

import com.fasterxml.jackson.core.type.TypeReference;
import java.util.List;
import org.envmatrix.image.plan.Program;
import org.envmatrix.run.judge.evidence.Observations;
import org.envmatrix.storage.SealedFiles;
import org.envmatrix.verdict.Host;
import org.jspecify.annotations.Nullable;

/** What a cell did, and when. Verdicts are not saved, so that better rules apply to old runs. */
record SavedObservation(Observations observations, String date) {
  static final TypeReference<SavedObservation> TYPE = new TypeReference<>() {};

  /**
   * Everything that can change what a cell does. The image holds the harness, so what another
   * harness saw is never reused. The default limits are left out: they change with the host's
   * memory and the number of jobs, and a saved cell has kept within them.
   */
  static String key(String image, Program program, @Nullable String gpuRoute, Host host) {
    List<Program.Call> calls = program.jvms().stream().map(Program::call).toList();
    List<Object> launch =
        List.of(program.command(), calls, program.environment(), program.limits());
    String route = gpuRoute == null || program.jvm().withoutGpu() ? "" : gpuRoute;
    return SealedFiles.key(List.of(image, launch, route, host));
  }
}
