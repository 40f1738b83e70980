package org.envmatrix.report.format;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import org.envmatrix.matrix.Axis;
import org.envmatrix.redact.Redaction;
import org.envmatrix.report.square.Square;
import org.envmatrix.report.square.SquareKind;
import org.envmatrix.report.table.Labels;
import org.envmatrix.report.text.PlainText;
import org.envmatrix.report.text.Template;
import org.envmatrix.results.Axes;
import org.envmatrix.results.CellChange;
import org.envmatrix.results.Comparison;
import org.envmatrix.results.Results;
import org.envmatrix.verdict.CellResult;
import org.jspecify.annotations.Nullable;

/** A comparison in words, for a terminal or a pull request. */
public final class ComparisonReport {
  /** A pull request's comment holds 65,536 characters. */
  private static final int MOST_IN_MARKDOWN = 25;

  private static final int LONGEST_REASON = 200;

  /** The changes that are listed, in the order in which a reader wants them. */
  private static final List<Map.Entry<CellChange.Type, String>> HEADINGS =
      List.of(
          Map.entry(CellChange.Type.REGRESSION, "Regressions"),
          Map.entry(CellChange.Type.UNTESTED, "Could not be tested"),
          Map.entry(CellChange.Type.FIX, "Fixes"),
          Map.entry(CellChange.Type.OTHER_CAUSE, "Failing for another cause"),
          Map.entry(CellChange.Type.ADDED, "Cells added"),
          Map.entry(CellChange.Type.LOST, "Cells lost"));

  record Row(String label, String before, String after, String reason) {}

  record Group(String heading, int size, List<Row> rows) {
    @Nullable Integer more() {
      return size > rows.size() ? size - rows.size() : null;
    }
  }

  private final Comparison comparison;
  private final Set<Axis> telling = EnumSet.of(Axis.CUDA, Axis.BINDING, Axis.WORKLOAD);
  private final boolean severalHosts;

  public ComparisonReport(Comparison comparison) {
    this.comparison = comparison;
    telling.addAll(
        new Axes(comparison.changes().stream().map(CellChange::subject).toList()).varying());
    severalHosts = Results.hosts(comparison.results().cells()).size() > 1;
  }

  /** Lists every change. */
  public String text() {
    return fill("format/comparison.txt", Integer.MAX_VALUE, (cell, reason) -> reason);
  }

  public String markdown(Redaction redaction) {
    return fill(
        "format/comparison.md",
        MOST_IN_MARKDOWN,
        (cell, reason) ->
            cell.verdict().status().tested()
                ? redaction.text(reason)
                : redaction.hostMessage(reason));
  }

  private String fill(String template, int most, BiFunction<CellResult, String, String> clean) {
    List<Group> groups = new ArrayList<>();
    for (var heading : HEADINGS) {
      List<CellChange> changes = comparison.changes(heading.getKey());
      if (!changes.isEmpty()) {
        List<Row> rows = changes.stream().limit(most).map(change -> row(change, clean)).toList();
        groups.add(new Group(heading.getValue(), changes.size(), rows));
      }
    }
    SquareKind look =
        switch (comparison.conclusion()) {
          case NO_REGRESSION -> SquareKind.PASS;
          case REGRESSION -> SquareKind.FAIL;
          default -> SquareKind.ERROR;
        };
    var summary = new ComparisonSummary(comparison);
    return Template.fill(template, Map.of("look", look, "summary", summary, "groups", groups));
  }

  private Row row(CellChange change, BiFunction<CellResult, String, String> clean) {
    CellResult cell = change.subject();
    String host = severalHosts ? " on " + Labels.of(cell.host()) : "";
    String evidence = change.after() == null ? "" : Objects.toString(cell.verdict().evidence(), "");
    List<String> newlyFailing = change.newlyFailingTests();
    String reason =
        newlyFailing.isEmpty() ? evidence : "Newly failing: " + String.join(", ", newlyFailing);
    return new Row(
        Labels.of(cell.axes(), List.copyOf(telling)) + host,
        state(change.before()),
        state(change.after()),
        PlainText.shorten(PlainText.line(clean.apply(cell, reason)), LONGEST_REASON));
  }

  private static String state(@Nullable CellResult cell) {
    if (cell == null) {
      return "no verdict";
    }
    var cause = cell.verdict().cause();
    return PlainText.withRemark(Square.of(cell).words(), cause == null ? "" : cause.word());
  }
}
