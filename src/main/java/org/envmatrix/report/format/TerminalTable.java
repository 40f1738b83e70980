package org.envmatrix.report.format;

import static org.envmatrix.report.text.PlainText.wrap;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.envmatrix.report.square.Square;
import org.envmatrix.report.square.SquareKind;
import org.envmatrix.report.table.Footnote;
import org.envmatrix.report.table.Grid;
import org.envmatrix.report.table.Labels;
import org.envmatrix.report.table.Legend;
import org.envmatrix.report.table.RerunCommand;
import org.envmatrix.report.table.ShortAnswer;
import org.envmatrix.report.table.Summary;
import org.envmatrix.report.table.Tables;
import org.envmatrix.report.table.TestSummary;
import org.envmatrix.report.text.PlainText;
import org.envmatrix.results.file.Results;
import org.envmatrix.verdict.CellResult;
import org.envmatrix.verdict.Status;
import org.jspecify.annotations.Nullable;

/** The results as a terminal shows them: panels, footnotes, counts and a command to try next. */
public final class TerminalTable {
  private static final int NARROWEST = 40;
  private static final int LONGEST_EVIDENCE = 400;
  private static final String INDENT = "    ";
  private static final int MOST_FAILED_TESTS = 10;

  private TerminalTable() {}

  /**
   * Every line ends with a line feed. The command to rerun a cell is never wrapped, so that it can
   * be copied.
   *
   * @param runCommand quoted for a shell, and without {@code --only} or {@code --rerun}; null for
   *     results from files, where each cell names its own matrix file
   */
  public static String render(
      Results results, boolean colour, int width, @Nullable String runCommand) {
    int room = Math.max(width, NARROWEST);
    var tables = new Tables(results);
    boolean checkedAlike = Legend.checks(results).size() == 1;
    List<String> lines = new ArrayList<>(heading(tables.title(), colour, room));
    for (Grid grid : tables.grids()) {
      lines.addAll(heading(tables.heading(grid), colour, room));
      lines.addAll(new TerminalPanels(grid, checkedAlike, colour, room).lines());
    }
    tables.footnotes().forEach(note -> lines.addAll(footnote(tables, note, room)));
    Legend.ofCells(results).forEach(line -> lines.addAll(wrap("", line, room)));
    lines.add("");
    TestSummary.of(tables).forEach(suite -> lines.addAll(tests(tables, suite, room)));
    ShortAnswer.lines(tables).forEach(line -> lines.addAll(wrap("", line, room)));
    lines.addAll(wrap("", Summary.counts(results), room));
    lines.addAll(wrap("", Summary.scope(results), room));
    tables.results().cells().stream()
        .min(Comparator.comparing(TerminalTable::urgency))
        .map(
            cell ->
                runCommand == null
                    ? RerunCommand.of(tables.gridOf(cell), cell)
                    : RerunCommand.of(tables.gridOf(cell), cell, runCommand))
        .ifPresent(command -> lines.add("Rerun one cell: " + command));
    return String.join("\n", lines) + "\n";
  }

  /** One line for a cell that has just finished. */
  public static String line(CellResult result) {
    Square square = Square.of(result);
    String why = square.kind() == SquareKind.FAIL ? " (" + square.note() + ")" : "";
    return Labels.of(result.axes()) + ": " + square.words() + why;
  }

  private static List<String> heading(String text, boolean colour, int width) {
    List<String> lines = new ArrayList<>();
    wrap("", text, width).forEach(line -> lines.add(TerminalPanels.bold(line, colour)));
    if (!lines.isEmpty()) {
      lines.add("");
    }
    return lines;
  }

  private static List<String> tests(Tables tables, TestSummary suite, int width) {
    List<String> lines = new ArrayList<>(wrap("", suite.heading(tables), width));
    if (!suite.failed().isEmpty()) {
      lines.addAll(
          wrap(INDENT, "Failed: " + PlainText.list(suite.failed(), MOST_FAILED_TESTS), width));
    }
    return lines;
  }

  private static List<String> footnote(Tables tables, Footnote note, int width) {
    int total = note.cells().size();
    List<Footnote.Detail> shown = examples(note);
    String more = shown.size() < note.details().size() ? "; matrix.md has each" : "";
    String heading =
        "[%s] %s (%s%s)"
            .formatted(note.number(), note.heading(), PlainText.count(total, "cell"), more);
    List<String> lines = new ArrayList<>(wrap("", heading, width));
    for (Footnote.Detail detail : shown) {
      if (note.details().size() > 1 || tables.severalHosts()) {
        int others = detail.cells().size() - 1;
        String label = tables.label(detail.cells().get(0));
        lines.addAll(
            wrap(
                INDENT, "For " + label + (others == 0 ? ":" : " and " + others + " more:"), width));
      }
      lines.addAll(wrap(INDENT, PlainText.shorten(detail.evidence(), LONGEST_EVIDENCE), width));
      if (!detail.remedy().isEmpty()) {
        lines.addAll(wrap(INDENT, "Remedy: " + detail.remedy(), width));
      }
    }
    return lines;
  }

  /** Within a binding, failures with one cause differ in little but versions. Errors may differ. */
  private static List<Footnote.Detail> examples(Footnote note) {
    if (note.status() == Status.ERROR || note.details().size() == 2) {
      return note.details().stream().limit(3).toList();
    }
    Map<String, Footnote.Detail> first = new LinkedHashMap<>();
    note.details().forEach(each -> first.putIfAbsent(each.cells().get(0).axes().binding(), each));
    return List.copyOf(first.values());
  }

  private static int urgency(CellResult cell) {
    return List.of(Status.ERROR, Status.FAIL, Status.PASS, Status.LOADS, Status.SKIPPED)
        .indexOf(cell.verdict().status());
  }
}
