package org.envmatrix.report.format;

import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.envmatrix.matrix.Axis;
import org.envmatrix.matrix.Cell;
import org.envmatrix.report.square.SquareKind;
import org.envmatrix.report.table.Labels;
import org.envmatrix.report.table.OwnReleases;
import org.envmatrix.report.table.Summary;
import org.envmatrix.report.text.PlainText;
import org.envmatrix.results.CellChange;
import org.envmatrix.results.ChangedRelease;
import org.envmatrix.results.Comparison;
import org.envmatrix.results.Results;
import org.envmatrix.results.Substitution;
import org.envmatrix.verdict.CellResult;
import org.envmatrix.verdict.Host;

/** What a comparison comes to, and what a reader has to know to trust it. */
record ComparisonSummary(Comparison comparison) {
  String headline() {
    long compared = comparison.changes().stream().filter(CellChange::compared).count();
    String among = " in " + PlainText.count(compared, "compared cell");
    return switch (comparison.conclusion()) {
      case REGRESSION -> count(CellChange.Type.REGRESSION, "regression") + among + ".";
      case LOST_GPU -> "Not comparable: the baseline ran on a GPU, and the new results did not.";
      case NOTHING_COMPARED -> "Nothing was compared: " + obstacle() + ".";
      case INCOMPLETE ->
          "No regression"
              + among
              + ", but "
              + count(CellChange.Type.UNTESTED, "cell")
              + " could not be tested.";
      case UNTRIED_RELEASE ->
          "Not tested: a dependency has changed, and no compared cell ran its new release.";
      case NO_REGRESSION -> "No regression" + among + ".";
    };
  }

  private String obstacle() {
    Substitution swap = comparison.substitution();
    if (swap != null && !has(comparison.baseline(), swap::isOld)) {
      return "the baseline has no cell with " + label(swap, swap.before());
    } else if (swap != null && !has(comparison.results(), swap::isNew)) {
      return "the new results have no cell with " + label(swap, swap.after());
    }
    return comparison.changes(CellChange.Type.INCOMPARABLE).isEmpty()
        ? "no cell has a verdict on both sides"
        : "the new results ran on a GPU, and the baseline did not";
  }

  List<String> remarks() {
    List<String> remarks = new ArrayList<>();
    Substitution swap = comparison.substitution();
    if (swap != null) {
      remarks.add(
          "Compared " + label(swap, swap.after()) + " against " + label(swap, swap.before()) + ".");
    }
    comparison.releases().stream().map(this::remark).distinct().forEach(remarks::add);
    SortedSet<Host> before = new TreeSet<>();
    SortedSet<Host> after = new TreeSet<>();
    for (CellChange change : comparison.changes()) {
      CellResult old = change.before();
      if (old != null && !old.host().equals(change.subject().host())) {
        before.add(old.host());
        after.add(change.subject().host());
      }
    }
    if (!before.isEmpty()) {
      remarks.add(
          "The hosts differ, which may explain a change. Before: %s. After: %s."
              .formatted(Summary.describe(before), Summary.describe(after)));
    }
    if (!comparison.changes(CellChange.Type.INCOMPARABLE).isEmpty()) {
      remarks.add(
          "Not compared: "
              + count(CellChange.Type.INCOMPARABLE, "cell")
              + " with a GPU on one side only.");
    }
    long own =
        comparison.changes(CellChange.Type.REGRESSION).stream()
            .filter(change -> SquareKind.of(change.subject().verdict()) == SquareKind.PROGRAM_FAILS)
            .count();
    if (own > 0) {
      remarks.add(
          "In "
              + PlainText.count(own, "cell")
              + " that regressed, the program fails by itself. Nothing points to CUDA, the binding or Java as the cause.");
    }
    remarks.add(new Summary(comparison.results()).scope());
    return remarks;
  }

  private String remark(ChangedRelease release) {
    String now = OwnReleases.title(release.name(), release.after());
    String change =
        release.after().isEmpty()
            ? "The program is no longer built with %s.".formatted(now)
            : release.before().isEmpty()
                ? "The program is built with %s, which the baseline does not record.".formatted(now)
                : "The program is now built with %s, where it had %s."
                    .formatted(now, release.before());
    return PlainText.line(
        release.isTestedIn(comparison.changes())
            ? change
            : change
                + " Put as-built on the axis %s. If its cells fail as you expect, make the baseline again."
                    .formatted(release.name()));
  }

  private String count(CellChange.Type type, String noun) {
    return PlainText.count(comparison.changes(type).size(), noun);
  }

  private static String label(Substitution swap, String value) {
    return Labels.of(Axis.ofKey(swap.key()), swap.key(), value);
  }

  private static boolean has(Results results, Predicate<Cell> wanted) {
    return results.cells().stream().map(CellResult::axes).anyMatch(wanted);
  }
}
