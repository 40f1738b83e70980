package org.envmatrix.run.judge.evidence;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.envmatrix.binding.release.NativeName;
import org.envmatrix.image.plan.AsBuilt;
import org.envmatrix.image.plan.UserCode;
import org.envmatrix.matrix.Axis;
import org.envmatrix.matrix.Cell;
import org.envmatrix.matrix.DeclaredJar;
import org.envmatrix.project.shipped.UsedBinding;
import org.envmatrix.verdict.Cause;
import org.envmatrix.verdict.Explanation;
import org.envmatrix.verdict.Finding;
import org.envmatrix.verdict.JarFinding;
import org.jspecify.annotations.Nullable;

/**
 * Whose release a remedy speaks of. For a program that runs as it is, that is the dependency which
 * has the native that failed, or else its only one.
 *
 * @param cell with that release on the binding's axis
 * @param declared null if no build tells where that dependency comes from
 */
record Blamed(Cell cell, @Nullable DeclaredJar declared) {
  static Blamed among(CellRun run, List<? extends Finding> findings) {
    UserCode user = run.build().program().user();
    if (user == null || user.asBuilt().isEmpty()) {
      return new Blamed(run.cell(), null);
    }
    AsBuilt program = user.asBuilt().get();
    Map<String, String> builtWith = user.dependencies().builtWith();
    List<String> files = findings.stream().flatMap(finding -> finding.files().stream()).toList();
    Optional<AsBuilt.Supplier> supplier =
        program.supplierOf(
            one ->
                !Collections.disjoint(one.natives(), files) && builtWith.containsKey(one.name()));
    String name =
        supplier
            .map(AsBuilt.Supplier::name)
            .or(
                () ->
                    files.stream()
                        .flatMap(file -> NativeName.of(file).stream())
                        .map(NativeName::binding)
                        .filter(builtWith::containsKey)
                        .findFirst())
            .orElse(
                builtWith.size() == 1 && !isLoose(run, files)
                    ? builtWith.keySet().iterator().next()
                    : "");
    return new Blamed(
        new Cell(name, run.cell().values())
            .with(Axis.BINDING, UsedBinding.known(builtWith.getOrDefault(name, ""))),
        supplier
            .or(() -> program.supplierOf(one -> one.name().equals(name)))
            .map(AsBuilt.Supplier::declared)
            .orElse(null));
  }

  /** Whether one is a native among the user's own files. */
  private static boolean isLoose(CellRun run, List<String> files) {
    return run.build().natives().stream().anyMatch(one -> files.contains(one.fileName()));
  }

  /**
   * Adds where the user has that release from, if the remedy is about natives and does not say so.
   */
  Explanation named(Explanation why) {
    boolean ofNatives = why.cause().stopsLoading() || why.cause() == Cause.ARCH_MISMATCH;
    if (declared == null
        || !ofNatives
        || why.findings().stream().anyMatch(JarFinding.class::isInstance)
        || (declared.via().isEmpty()
            && cell.binding().equals(declared.group() + ":" + declared.artifact()))) {
      return why;
    }
    String jar = "%s:%s:%s".formatted(declared.group(), declared.artifact(), declared.version());
    String source =
        declared.via().isEmpty()
            ? "The natives are those of your dependency %s.".formatted(jar)
            : "The natives are those of %s, which your dependency %s brings."
                .formatted(jar, declared.via());
    return why.withRemedy(why.remedy() + " " + source);
  }
}
