package org.envmatrix.report.table;

import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import org.envmatrix.report.square.Square;
import org.envmatrix.report.square.SquareKind;
import org.envmatrix.report.text.PlainText;
import org.envmatrix.results.Results;
import org.envmatrix.verdict.CellResult;
import org.envmatrix.verdict.Host;

/** What a table covers: its counts, its hosts and its day. */
public record Summary(Results results) {
  /** Passes are always counted, so that a run without a GPU says that it has none. */
  public String counts() {
    List<Square> sound = Square.ofEachCell(results.withoutFaults());
    int total = Results.byCell(results.cells()).size();
    int drivers = count(sound, SquareKind.NEEDS_DRIVER);
    List<String> parts = new ArrayList<>(List.of(count(sound, SquareKind.PASS) + " pass"));
    add(parts, count(sound, SquareKind.LOADS), "loads");
    int own = count(sound, SquareKind.PROGRAM_FAILS);
    List<String> reasons = new ArrayList<>();
    add(reasons, drivers, "for want of a newer driver");
    add(reasons, own, "where the program fails by itself");
    add(
        parts,
        count(sound, SquareKind.FAIL) + drivers + own,
        PlainText.withRemark("fail", String.join(", ", reasons)));
    add(parts, count(sound, SquareKind.DISAGREE), "on which hosts disagree");
    add(parts, count(sound, SquareKind.SKIPPED), "skipped");
    add(parts, count(sound, SquareKind.ERROR), "error");
    add(parts, total - sound.size(), "broken on purpose");
    return PlainText.count(total, "cell") + ": " + String.join(", ", parts) + ".";
  }

  public String scope() {
    List<CellResult> tested = Results.tested(results.cells());
    return tested.isEmpty()
        ? "Nothing was tested."
        : "Verdicts hold for Linux x86-64 with " + describe(Results.hosts(tested)) + ".";
  }

  /** The day of the newest result, from its ISO 8601 instant, or nothing. */
  public String day() {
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
