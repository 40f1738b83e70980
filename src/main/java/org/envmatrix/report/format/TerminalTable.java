package org.envmatrix.report.format;

import java.util.Comparator;
import java.util.List;
import org.envmatrix.Groups;
import org.envmatrix.report.square.Square;
import org.envmatrix.report.square.SquareKind;
import org.envmatrix.report.table.Footnote;
import org.envmatrix.report.table.Grid;
import org.envmatrix.report.table.Labels;
import org.envmatrix.report.table.Legend;
import org.envmatrix.report.table.RerunCommand;
import org.envmatrix.report.table.ShortAnswer;
import org.envmatrix.report.table.StopSummary;
import org.envmatrix.report.table.Tables;
import org.envmatrix.report.table.TestSummary;
import org.envmatrix.report.text.PlainText;
import org.envmatrix.results.Results;
import org.envmatrix.verdict.CellResult;
import org.envmatrix.verdict.Status;
import org.jspecify.annotations.Nullable;

/** The results as a terminal shows them: panels, footnotes, counts and a command to try next. */
public final class TerminalTable {
  private static final int NARROWEST = 40;
  private static final int LONGEST_EVIDENCE = 400;
  private static final int MOST_FAILED_TESTS = 10;
  private static final int MOST_STOPS = 5;
  private static final List<Status> WORTH_A_RERUN_FIRST =
      List.of(Status.ERROR, Status.FAIL, Status.PASS, Status.LOADS, Status.SKIPPED);

  private TerminalTable() {}

  /**
   * Every line ends with a line feed. The command to rerun a cell is never wrapped, so that it can
   * be copied.
   *
   * @param runCommand as {@link RerunCommand} takes it
   */
  public static String render(
      Results results, boolean colour, int width, @Nullable String runCommand) {
    var screen = new Screen(colour, Math.max(width, NARROWEST), new StringBuilder());
    var tables = new Tables(results);
    Legend legend = tables.cellLegend();
    screen.heading(tables.title());
    for (Grid grid : tables.grids()) {
      screen.heading(grid.heading());
      new TerminalPanels(grid, legend.checks().size() == 1, screen).draw();
    }
    tables.footnotes().forEach(note -> footnote(note, tables.severalHosts(), screen));
    legend.lines().forEach(screen::paragraph);
    screen.line("");
    stops(tables.stops(), screen);
    for (TestSummary suite : tables.suites()) {
      screen.paragraph(suite.heading());
      if (!suite.failedTests().isEmpty()) {
        screen.indented("Failed: " + PlainText.list(suite.failedTests(), MOST_FAILED_TESTS));
      }
    }
    tables.ownReleases().forEach(screen::paragraph);
    ShortAnswer.lines(tables).forEach(screen::paragraph);
    screen.paragraph(tables.summary().counts());
    screen.paragraph(tables.summary().scope());
    tables.entries().stream()
        .min(Comparator.comparing(e -> WORTH_A_RERUN_FIRST.indexOf(e.result().verdict().status())))
        .ifPresent(entry -> screen.line("Rerun one cell: " + RerunCommand.of(entry, runCommand)));
    return screen.text().toString();
  }

  /** One line for a cell that has just finished. */
  public static String line(CellResult result) {
    Square square = Square.of(result);
    String why =
        square.kind() == SquareKind.FAIL || square.kind() == SquareKind.PROGRAM_FAILS
            ? " (" + square.note() + ")"
            : "";
    return Labels.of(result.axes()) + ": " + square.words() + why;
  }

  private static void stops(List<StopSummary> stops, Screen screen) {
    stops.stream().limit(MOST_STOPS).forEach(stop -> screen.paragraph(stop.line()));
    if (stops.size() > MOST_STOPS) {
      screen.paragraph("matrix.md has " + (stops.size() - MOST_STOPS) + " more of these.");
    }
  }

  private static void footnote(Footnote note, boolean severalHosts, Screen screen) {
    List<Footnote.Detail> shown = examples(note);
    String cells = PlainText.count(note.cells().size(), "cell");
    String more = shown.size() < note.details().size() ? "; matrix.md has each" : "";
    screen.paragraph("[%s] %s (%s%s)".formatted(note.number(), note.heading(), cells, more));
    for (Footnote.Detail detail : shown) {
      if (note.details().size() > 1 || severalHosts) {
        int others = detail.cells().size() - 1;
        String label = detail.cells().get(0).label();
        screen.indented("For " + label + (others == 0 ? ":" : " and " + others + " more:"));
      }
      screen.indented(PlainText.shorten(detail.evidence(), LONGEST_EVIDENCE));
      if (!detail.remedy().isEmpty()) {
        screen.indented("Remedy: " + detail.remedy());
      }
    }
  }

  /** Within a binding, failures with one cause differ in little but versions. Errors may differ. */
  private static List<Footnote.Detail> examples(Footnote note) {
    if (note.status() == Status.ERROR || note.details().size() == 2) {
      return note.details().stream().limit(3).toList();
    }
    return Groups.of(note.details(), detail -> detail.cells().get(0).grid()).values().stream()
        .map(ofBinding -> ofBinding.get(0))
        .toList();
  }
}
