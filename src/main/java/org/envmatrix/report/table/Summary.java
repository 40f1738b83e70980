package org.envmatrix.report.table;

import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import org.envmatrix.matrix.Axis;
import org.envmatrix.report.square.Square;
import org.envmatrix.report.square.SquareKind;
import org.envmatrix.report.text.PlainText;
import org.envmatrix.results.file.Results;
import org.envmatrix.verdict.CellResult;
import org.envmatrix.verdict.Host;

/** What a table covers: its counts, its hosts, its day, and what a square stands for. */
public final class Summary {
  private Summary() {}

  /** Passes are always counted, so that a run without a GPU says that it has none. */
  public static String counts(Results results) {
    List<Square> sound = Square.ofEachCell(results.withoutFaults());
    int total = Results.byCell(results.cells()).size();
    int drivers = count(sound, SquareKind.NEEDS_DRIVER);
    List<String> parts = new ArrayList<>(List.of(count(sound, SquareKind.PASS) + " pass"));
    add(parts, count(sound, SquareKind.LOADS), "loads");
    add(
        parts,
        count(sound, SquareKind.FAIL) + drivers,
        drivers == 0 ? "fail" : "fail (" + drivers + " for want of a newer driver)");
    add(parts, count(sound, SquareKind.DISAGREE), "on which hosts disagree");
    add(parts, count(sound, SquareKind.SKIPPED), "skipped");
    add(parts, count(sound, SquareKind.ERROR), "error");
    add(parts, total - sound.size(), "broken on purpose");
    return PlainText.count(total, "cell") + ": " + String.join(", ", parts) + ".";
  }

  public static String scope(Results results) {
    List<CellResult> tested =
        results.cells().stream().filter(cell -> cell.verdict().status().tested()).toList();
    return tested.isEmpty()
        ? "Nothing was tested."
        : "Verdicts hold for Linux x86-64 with " + describe(Results.hosts(tested)) + ".";
  }

  /** Says what a square of the overview stands for, if for more than one cell. */
  public static String folded(Grid grid) {
    List<String> parts = new ArrayList<>();
    for (Axis axis : grid.panelAxes()) {
      List<String> values =
          grid.axes().values(axis).stream().filter(value -> !value.isEmpty()).toList();
      if (axis != Axis.FAULT) {
        String names = values.size() > 6 ? values.size() + " in all" : String.join(", ", values);
        parts.add("every " + grid.title(axis) + " (" + PlainText.line(names) + ")");
      }
    }
    return parts.isEmpty() ? "" : "A square covers " + PlainText.list(parts) + " that was tried.";
  }

  /** The day of the newest result, from its ISO 8601 instant, or nothing. */
  public static String day(Results results) {
    String newest = "";
    for (CellResult cell : results.cells()) {
      newest = cell.attempt().date().compareTo(newest) > 0 ? cell.attempt().date() : newest;
    }
    return newest.matches("\\d{4}-\\d\\d-\\d\\dT.*") ? newest.substring(0, 10) : "";
  }

  public static String describe(SortedSet<Host> hosts) {
    return String.join("; ", hosts.stream().map(Labels::of).toList());
  }

  private static int count(List<Square> cells, SquareKind kind) {
    return (int) cells.stream().filter(cell -> cell.kind() == kind).count();
  }

  private static void add(List<String> parts, int count, String words) {
    if (count > 0) {
      parts.add(count + " " + words);
    }
  }
}
