package org.envmatrix.report.table;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.envmatrix.report.square.Grade;
import org.envmatrix.report.square.ResultWords;
import org.envmatrix.report.square.Square;
import org.envmatrix.report.square.SquareKind;
import org.envmatrix.report.text.PlainText;
import org.envmatrix.results.file.Results;
import org.envmatrix.verdict.CellResult;
import org.envmatrix.verdict.Checked;
import org.envmatrix.verdict.Verdict;

/** Explains the words in a table's squares, and only those that occur. */
public final class Legend {
  public static final String NO_TOOLKIT =
      "Mapped no library of its CUDA, so it proves nothing about it.";
  private static final String UNCONFIRMED =
      "Others of its cells only loaded, or could not be tested. None fails.";

  private Legend() {}

  /** For a table of single cells, whose footnotes explain the rest. */
  public static List<String> ofCells(Results results) {
    List<Square> cells = Square.ofEachCell(results.cells());
    List<SquareKind> kinds = kinds(cells);
    List<String> lines = checks(results);
    if (kinds.contains(SquareKind.LOADS)) {
      lines.add("loads: worked up to the point where a GPU is needed. Not a pass.");
    }
    lines.addAll(remarks(cells));
    if (kinds.contains(SquareKind.DISAGREE)) {
      lines.add(line(SquareKind.DISAGREE.label(), SquareKind.DISAGREE.meaning()));
    }
    long reused = cells.stream().filter(Square::reused).count();
    if (reused > 0) {
      lines.add(
          Mark.REUSED + " reused from an earlier run (" + PlainText.count(reused, "cell") + ").");
    }
    return lines;
  }

  /** The kinds that occur among these squares, in the order of a legend. */
  public static List<SquareKind> kinds(List<Square> squares) {
    return squares.stream().map(Square::kind).distinct().sorted().toList();
  }

  /** Each way in which a pass among these results was checked. */
  public static List<String> checks(Results results) {
    Set<Checked> checks = EnumSet.noneOf(Checked.class);
    for (CellResult cell : results.cells()) {
      if (cell.verdict() instanceof Verdict.Pass pass) {
        checks.add(pass.checked());
      }
    }
    List<String> lines = new ArrayList<>();
    for (Checked checked : checks) {
      lines.add(line("pass (" + ResultWords.check(checked) + ")", ResultWords.meaning(checked)));
    }
    return lines;
  }

  /** The warnings that some of these squares carry. */
  public static List<String> remarks(List<Square> squares) {
    List<String> used = squares.stream().map(square -> square.grade().remark()).toList();
    List<String> lines = new ArrayList<>();
    if (used.contains(Grade.NO_TOOLKIT)) {
      lines.add(line(Grade.NO_TOOLKIT, NO_TOOLKIT));
    }
    if (used.contains(Grade.UNCONFIRMED)) {
      lines.add(line(Grade.UNCONFIRMED, UNCONFIRMED));
    }
    return lines;
  }

  private static String line(String word, String meaning) {
    return word + ": " + Character.toLowerCase(meaning.charAt(0)) + meaning.substring(1);
  }
}
