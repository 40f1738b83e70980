package org.envmatrix.run.judge.user;

import java.util.List;
import java.util.Optional;
import org.apache.commons.io.function.Uncheck;
import org.envmatrix.image.assembly.ImageLinks;
import org.envmatrix.image.plan.AsBuilt;
import org.envmatrix.link.PackedNative;
import org.envmatrix.link.Shadow;
import org.envmatrix.link.ShippedNative;
import org.envmatrix.run.judge.evidence.CellRun;
import org.envmatrix.verdict.Finding;
import org.envmatrix.verdict.Stage;
import org.envmatrix.verdict.Verdict;

/** What the natives of a program that runs as it is show about those that it has loaded. */
record OwnNatives(CellRun run) {
  /**
   * For a process that never called CUDA: it has loaded a build for the CPU in the place of one for
   * the GPU.
   */
  Optional<Verdict> shadowed() {

    List<PackedNative> natives = all().stream().map(ShippedNative::packed).toList();
    return Shadow.among(natives)
        .filter(
            shadow ->
                natives.stream()
                    .anyMatch(one -> one.jar().equals(shadow.jar()) && wasOpened(one.name())))
        .map(shadow -> run.failure(Stage.LOAD, finding(shadow)));
  }

  private Finding finding(Shadow shadow) {
    return run.asBuilt()
        .flatMap(program -> program.supplierOf(one -> one.jar().equals(shadow.jar())))
        .map(AsBuilt.Supplier::declared)
        .map(jar -> shadow.finding(jar.group() + ":" + jar.artifact(), jar.via(), jar.exclusion()))
        .orElseGet(() -> shadow.finding("", "", ""));
  }

  /** Whether the program went on to load another build for CUDA of a native that did not load. */
  boolean hasOtherBuildOf(String file) {
    List<ShippedNative> all = all();
    return all.stream()
        .filter(refused -> refused.packed().name().equals(file))
        .anyMatch(
            refused ->
                all.stream()
                    .anyMatch(
                        other ->
                            other.isBuildOf(refused)
                                && other.packed().usesCuda()
                                && wasOpened(other.packed().name())));
  }

  private boolean wasOpened(String file) {
    return run.transcript().wasOpened(file);
  }

  private List<ShippedNative> all() {
    return Uncheck.get(() -> new ImageLinks(run.build()).shipped(run.cache()));
  }
}
