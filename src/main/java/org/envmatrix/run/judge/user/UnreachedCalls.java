package org.envmatrix.run.judge.user;

import com.fasterxml.jackson.core.type.TypeReference;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.function.Uncheck;
import org.envmatrix.binary.ClassFile.Reference;
import org.envmatrix.image.layer.Layer;
import org.envmatrix.image.plan.Program;
import org.envmatrix.project.classes.ProgramUse;
import org.envmatrix.run.judge.evidence.CellFiles;
import org.envmatrix.run.judge.evidence.CellRun;
import org.envmatrix.storage.Memo;
import org.envmatrix.verdict.RunFinding;
import org.envmatrix.verdict.Stage;
import org.envmatrix.verdict.Verdict;

/**
 * Holds a program that the stub has stopped against the binding's API. The JVM links a call only as
 * it makes it, so classes that were built for another release show no fault before then.
 */
record UnreachedCalls(CellRun run, ProgramUse use, BindingApi binding) {
  /** CUDA has no part in it, so all cells with the same class path share the answer. */
  private List<Reference> lacking() throws IOException {
    List<String> layers =
        new CellFiles(run.build()).compilerInputs().stream().map(Layer::digest).toList();
    Program program = run.build().program();
    return new Memo(run.cache())
        .get(
            List.of("lacking calls", layers, program.classPath(), program.call()),
            new TypeReference<>() {},
            () -> use.ownCalls().stream().filter(binding::lacks).limit(1).toList());
  }

  Optional<Verdict> verdict() {
    if (new CellFiles(run.build()).hasSources()) {
      return Optional.empty(); // The compiler has seen to it.
    }
    String release = run.releaseTitle();
    return Uncheck.get(this::lacking).stream()
        .findFirst()
        .map(
            call ->
                new RunFinding.ChangedCall(
                    release, call.owner(), call.member().replaceFirst("\\(.*", "")))
        .map(finding -> run.failure(Stage.RUN, finding));
  }
}
