package org.envmatrix.report.square;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.envmatrix.cuda.Version;
import org.envmatrix.results.Results;
import org.envmatrix.verdict.CellResult;
import org.envmatrix.verdict.Checked;
import org.envmatrix.verdict.Verdict;

/**
 * What several results say together.
 *
 * @param results those that decide it; never empty
 */
public record Square(Grade grade, List<CellResult> results) {
  private static final List<SquareKind> TELLING =
      List.of(
          SquareKind.FAIL,
          SquareKind.NEEDS_DRIVER,
          SquareKind.PASS,
          SquareKind.LOADS,
          SquareKind.ERROR,
          SquareKind.SKIPPED);

  /** What best explains a square comes first: a failure, the highest driver, the best check. */
  public static final Comparator<CellResult> MOST_TELLING_FIRST =
      Comparator.comparing((CellResult result) -> TELLING.indexOf(SquareKind.of(result.verdict())))
          .thenComparing(ResultWords::neededDriver, Version.ORDER.reversed())
          .thenComparing(result -> result.verdict().equals(new Verdict.Pass(Checked.SYMBOLS)));

  public static Square of(CellResult result) {
    return new Square(Grade.of(result), List.of(result));
  }

  /** For the results of one cell. */
  public static Square ofHosts(List<CellResult> results) {
    return fold(SquareRule.HOSTS, results.stream().map(Square::of).toList());
  }

  /** For the results of any cells. */
  public static Square ofCells(List<CellResult> results) {
    return fold(SquareRule.CELLS, ofEachCell(results));
  }

  public static List<Square> ofEachCell(List<CellResult> results) {
    return Results.byCell(results).values().stream().map(Square::ofHosts).toList();
  }

  public SquareKind kind() {
    return grade.kind();
  }

  public boolean reused() {
    return results.stream().allMatch(result -> result.attempt().cached());
  }

  /** The result that best explains the square. */
  public CellResult lead() {
    return Collections.min(results, MOST_TELLING_FIRST);
  }

  /** What goes below the kind's label: how a pass was checked or why it fails, and any warning. */
  public List<String> notes() {
    String note = kind().isSplit() ? ResultWords.whyItFails(lead()) : ResultWords.note(lead());
    return Stream.of(note, grade.remark()).filter(words -> !words.isEmpty()).toList();
  }

  public String note() {
    return String.join(", ", notes());
  }

  /** For a table of text, where a footnote has the cause: "pass (numbers checked)", "FAIL". */
  public String words() {
    if (kind() == SquareKind.NEEDS_DRIVER) {
      return ResultWords.whyItFails(lead());
    }
    String label = kind() == SquareKind.FAIL ? "FAIL" : kind().label();
    return kind().works() && !note().isEmpty() ? label + " (" + note() + ")" : label;
  }

  private static Square fold(SquareRule rule, List<Square> parts) {
    if (parts.size() == 1) {
      return parts.get(0);
    }
    Set<Grade> grades = new HashSet<>();
    parts.forEach(part -> grades.add(part.grade));
    SquareRule.Ruling ruling = rule.apply(grades);
    List<CellResult> deciding = new ArrayList<>();
    for (Square part : parts) {
      if (ruling.deciding().contains(part.grade)) {
        deciding.addAll(part.results);
      }
    }
    return new Square(ruling.grade(), deciding);
  }
}
