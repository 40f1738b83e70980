package org.envmatrix.report.table;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.envmatrix.report.square.Grade;
import org.envmatrix.report.square.ResultWords;
import org.envmatrix.report.square.Square;
import org.envmatrix.report.square.SquareKind;
import org.envmatrix.report.text.PlainText;
import org.envmatrix.verdict.CellResult;
import org.envmatrix.verdict.Checked;
import org.envmatrix.verdict.Verdict;

/** Explains the words in the squares of these results, and only those that occur. */
public record Legend(List<CellResult> results, List<Square> squares) {
  public static final String NO_TOOLKIT =
      "Mapped no library of its CUDA, so it proves nothing about it.";
  private static final String UNCONFIRMED =
      "Others of its cells only loaded, or could not be tested. None fails.";

  public List<SquareKind> kinds() {
    return squares.stream().map(Square::kind).distinct().sorted(SquareKind.BEST_FIRST).toList();
  }

  /** Each way in which a pass was checked. */
  public List<String> checks() {
    List<Verdict> verdicts = results.stream().map(CellResult::verdict).toList();
    return Stream.of(Checked.values())
        .filter(how -> verdicts.contains(new Verdict.Pass(how)))
        .map(how -> line("pass (" + ResultWords.check(how) + ")", ResultWords.meaning(how)))
        .toList();
  }

  /** The warnings that some squares carry. */
  public List<String> remarks() {
    List<String> lines = new ArrayList<>();
    if (squares.stream().anyMatch(square -> square.grade().noToolkit())) {
      lines.add(line(Grade.NO_TOOLKIT, NO_TOOLKIT));
    }
    if (squares.stream().map(Square::grade).anyMatch(g -> g.unconfirmed() && !g.noToolkit())) {
      lines.add(line(Grade.UNCONFIRMED, UNCONFIRMED));
    }
    return lines;
  }

  /** All that a table with footnotes still has to explain. */
  public List<String> lines() {
    List<String> lines = new ArrayList<>(checks());
    if (kinds().contains(SquareKind.LOADS)) {
      lines.add("loads: worked up to the point where a GPU is needed. Not a pass.");
    }
    lines.addAll(remarks());
    if (kinds().contains(SquareKind.DISAGREE)) {
      lines.add(line(SquareKind.DISAGREE.label(), SquareKind.DISAGREE.meaning()));
    }
    long reused = squares.stream().filter(Square::reused).count();
    if (reused > 0) {
      lines.add(
          Mark.REUSED + " reused from an earlier run (" + PlainText.count(reused, "cell") + ").");
    }
    return lines;
  }

  private static String line(String word, String meaning) {
    return word + ": " + StringUtils.uncapitalize(meaning);
  }
}
