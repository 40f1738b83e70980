package org.envmatrix.report.format;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.envmatrix.matrix.Axis;
import org.envmatrix.redact.Redaction;
import org.envmatrix.report.square.Square;
import org.envmatrix.report.square.SquareKind;
import org.envmatrix.report.table.Axes;
import org.envmatrix.report.table.Labels;
import org.envmatrix.report.text.Markdown;
import org.envmatrix.report.text.PlainText;
import org.envmatrix.results.file.Results;
import org.envmatrix.results.gate.CellChange;
import org.envmatrix.results.gate.Comparison;
import org.envmatrix.verdict.CellResult;
import org.jspecify.annotations.Nullable;

/** A comparison in words, for a terminal or a pull request. */
public final class ComparisonReport {
  /** A pull request's comment holds 65,536 characters. */
  private static final int MOST_IN_MARKDOWN = 25;

  private static final int LONGEST_REASON = 200;

  private final Comparison comparison;
  private final ComparisonSummary summary;
  private final List<Axis> telling;
  private final boolean severalHosts;

  public ComparisonReport(Comparison comparison) {
    this.comparison = comparison;
    summary = new ComparisonSummary(comparison);
    List<CellResult> subjects = comparison.changes().stream().map(CellChange::subject).toList();
    List<Axis> varying = new Axes(subjects).varying();
    telling =
        Arrays.stream(Axis.values())
            .filter(
                a ->
                    a == Axis.CUDA
                        || a == Axis.BINDING
                        || a == Axis.WORKLOAD
                        || varying.contains(a))
            .toList();
    severalHosts = Results.hosts(comparison.results().cells()).size() > 1;
  }

  /** Lists every change. */
  public String text() {
    List<String> lines = new ArrayList<>();
    for (CellChange.Type type : listed()) {
      lines.add(heading(type) + ":");
      for (CellChange change : comparison.changes(type)) {
        lines.add(
            "  " + label(change) + ": " + state(change.before()) + " -> " + state(change.after()));
        String reason = reason(change, UnaryOperator.identity());
        if (!reason.isEmpty()) {
          lines.add("    " + reason);
        }
      }
      lines.add("");
    }
    lines.addAll(summary.remarks());
    lines.add(summary.headline());
    return String.join("\n", lines) + "\n";
  }

  public String markdown(Redaction redaction) {
    SquareKind look =
        switch (comparison.conclusion()) {
          case NO_REGRESSION -> SquareKind.PASS;
          case REGRESSION -> SquareKind.FAIL;
          default -> SquareKind.ERROR;
        };
    List<String> lines = new ArrayList<>();
    lines.add("## " + look.emoji() + " " + Markdown.text(summary.headline()));
    summary.remarks().forEach(remark -> lines.add("\n" + Markdown.text(remark)));
    for (CellChange.Type type : listed()) {
      List<CellChange> changes = comparison.changes(type);
      lines.add("\n### " + heading(type) + "\n");
      lines.add("| Cell | Before | After | Evidence |\n| --- | --- | --- | --- |");
      for (CellChange change : changes.subList(0, Math.min(changes.size(), MOST_IN_MARKDOWN))) {
        boolean untested = !change.subject().verdict().status().tested();
        String reason = reason(change, untested ? redaction::hostMessage : redaction::text);
        List<String> row =
            List.of(label(change), state(change.before()), state(change.after()), reason);
        lines.add(Markdown.row(row.stream().map(Markdown::text).toList()));
      }
      if (changes.size() > MOST_IN_MARKDOWN) {
        lines.add(
            "\nAnd "
                + (changes.size() - MOST_IN_MARKDOWN)
                + " more, which `envmatrix diff` lists.");
      }
    }
    return String.join("\n", lines) + "\n";
  }

  private List<CellChange.Type> listed() {
    return Arrays.stream(CellChange.Type.values())
        .filter(type -> type != CellChange.Type.SAME && type != CellChange.Type.INCOMPARABLE)
        .filter(type -> !comparison.changes(type).isEmpty())
        .toList();
  }

  private String heading(CellChange.Type type) {
    String words =
        switch (type) {
          case REGRESSION -> "Regressions";
          case UNTESTED -> "Could not be tested";
          case FIX -> "Fixes";
          case OTHER_CAUSE -> "Failing for another cause";
          default -> "Cells " + type.name().toLowerCase(Locale.ROOT);
        };
    return words + " (" + comparison.changes(type).size() + ")";
  }

  private String label(CellChange change) {
    CellResult cell = change.subject();
    return Labels.of(cell.axes(), telling) + (severalHosts ? " on " + Labels.of(cell.host()) : "");
  }

  private static String state(@Nullable CellResult cell) {
    if (cell == null) {
      return "no verdict";
    }
    String words = Square.of(cell).words();
    return cell.verdict().cause() == null
        ? words
        : words + " (" + cell.verdict().cause().word() + ")";
  }

  private static String reason(CellChange change, UnaryOperator<String> clean) {
    CellResult cell = change.after();
    String evidence = cell == null ? "" : Objects.toString(cell.verdict().evidence(), "");
    List<String> newlyFailing = change.newlyFailingTests();
    String reason =
        newlyFailing.isEmpty() ? evidence : "Newly failing: " + String.join(", ", newlyFailing);
    return PlainText.shorten(PlainText.line(clean.apply(reason)), LONGEST_REASON);
  }
}
