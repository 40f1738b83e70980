package org.envmatrix.reproduce;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.envmatrix.Word;
import org.envmatrix.binary.Platform;
import org.envmatrix.binding.release.BindingTable;
import org.envmatrix.compat.Environment;
import org.envmatrix.cuda.CudaLibrary;
import org.envmatrix.image.plan.Fault;
import org.envmatrix.matrix.Axis;
import org.envmatrix.matrix.Cell;
import org.envmatrix.verdict.CellResult;
import org.envmatrix.verdict.Fact;
import org.envmatrix.verdict.Finding;
import org.envmatrix.verdict.LoadFinding;

/** How a broken cell is like the reporter's machine, and every way in which it is not. */
record Differences(Reporter reporter, CellResult broken) {
  /** Whether the failure came about by itself, from what the reporter has, with their error. */
  boolean isTheReportersOwn() {
    Cell cell = broken.axes();
    List<Finding> ours = broken.verdict().findings();
    if (broken.faulted() || !reporter.uses(cell.version())) {
      return false;
    }
    return switch (reporter.problem().cause()) {
      // A toolkit that we chose for its mismatch is an injected fault by another name.
      case LIBRARY_VERSION_MISMATCH ->
          reporter.cuda().isPresent()
              && reporter
                  .missingLibrary()
                  .map(
                      theirs ->
                          named(ours)
                              .anyMatch(name -> CudaLibrary.of(name).equals(Optional.of(theirs))))
                  .orElse(true);
      case SYMBOL_MISSING ->
          reporter.cuda().equals(Optional.of(cell.cuda()))
              && named(ours)
                  .toList()
                  .containsAll(
                      named(reporter.finding(LoadFinding.MissingFunctions.class).stream().toList())
                          .toList());
      case GLIBC_TOO_OLD ->
          reporter
              .finding(LoadFinding.MissingVersion.class)
              .filter(theirs -> named(ours).anyMatch(theirs.version()::equals))
              .isPresent();
      case API_CHANGED, JAVA_TOO_OLD -> true;
      default -> ours.stream().limit(1).map(Finding::quote).anyMatch(this::isTheReportersMessage);
    };
  }

  private boolean isTheReportersMessage(String ours) {
    String theirs = reporter.finding(Finding.class).map(Finding::quote).orElse("");
    return !ours.isEmpty() && !theirs.isEmpty() && (theirs.contains(ours) || ours.contains(theirs));
  }

  /** The libraries, functions and versions of symbols that are lacking. */
  private static Stream<String> named(List<? extends Finding> findings) {
    return findings.stream()
        .flatMap(
            finding ->
                finding instanceof LoadFinding.MissingVersion old
                    ? Stream.of(old.version())
                    : finding instanceof LoadFinding load
                        ? load.lacking().stream()
                        : Stream.empty());
  }

  /** Takes the cells that were run before the broken one, and did not fail as diagnosed. */
  List<String> list(List<CellResult> earlier) {
    Cell cell = broken.axes();
    Environment env = reporter.env();
    String title = BindingTable.title(cell.binding());
    List<String> all = new ArrayList<>();
    env.get(Fact.OS)
        .filter(os -> !os.equals(Platform.LINUX))
        .ifPresent(
            os ->
                all.add(
                    "Linux x86-64 stands in for "
                        + (os.equals("macos") ? "macOS" : "Windows")
                        + "."));
    if (env.bits() == 32) {
      all.add("A 64-bit system stands in for a 32-bit one.");
    }
    if (reporter.needsStandIn()) {
      String other =
          env.get(Fact.BINDING)
              .map(BindingTable::title)
              .orElse("the program's own way of calling CUDA");
      all.add(
          "%s %s stands in for %s. Its versions are no advice."
              .formatted(title, cell.version(), other));
    } else if (!reporter.uses(cell.version())) {
      all.add(other(title, cell.version(), Fact.BINDING_VERSION));
    }
    if (cell.workload().equals("driver")) {
      all.add("No toolkit is installed, since this cause does not depend on one.");
    } else if (!reporter.cuda().equals(Optional.of(cell.cuda()))) {
      all.add(other("CUDA", cell.cuda(), Fact.CUDA));
    }
    if (reporter.java().filter(java -> !java.equals(cell.java())).isPresent()) {
      all.add(other("Java", cell.java(), Fact.JAVA));
    }
    if (!cell.base().equals(Axis.BASE.defaultValue())) {
      all.add(
          "A system with "
              + cell.base().replace('-', ' ')
              + " stands in for the one in the report.");
    }
    if (!cell.workload().equals(Reproduction.PROGRAM)) {
      all.add("A small test program stands in for the one in the report.");
    }
    if (broken.faulted()) {
      all.add(
          "It was broken on purpose: "
              + damage(Word.find(Fault.class, cell.fault()).orElseThrow())
              + ".");
    }
    all.add(
        broken.host().gpu() == null
            ? "No GPU is used."
            : "The GPU is %s, with driver %s."
                .formatted(broken.host().gpu(), broken.host().driver()));
    earlier.forEach(
        tried ->
            all.add(
                "%s %s with CUDA %s was tried first, and did not fail in this way."
                    .formatted(title, tried.axes().version(), tried.axes().cuda())));
    return all;
  }

  private String other(String name, String used, Fact fact) {
    return reporter
        .env()
        .get(fact)
        .map(stated -> "%s %s stands in for %s %s.".formatted(name, used, name, stated))
        .orElse("%s %s is assumed, since the report names no version.".formatted(name, used));
  }

  private static String damage(Fault fault) {
    return switch (fault) {
      case LIBRARY_NOT_ON_PATH -> "CUDA's folders were taken off the library path";
      case LIBRARY_MISSING -> "CUDA's libraries were removed";
      case NATIVES_MISSING -> "the jar with the natives was removed";
      case BINDING_VERSION_CONFLICT -> "the classes of another release were put first";
      case BITNESS_MISMATCH -> "CUDA's libraries were replaced by 32-bit ones";
      case DRIVER_MISSING -> "the driver was removed";
      case NO_DEVICE -> "every GPU was hidden";
      case ARCH_MISMATCH -> "the kernel was marked as being for a later GPU";
      case PTX_TOO_NEW -> "the kernel was marked as being for a later driver";
      case NONE -> "nothing was changed";
    };
  }
}
