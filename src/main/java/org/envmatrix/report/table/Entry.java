package org.envmatrix.report.table;

import java.util.ArrayList;
import java.util.List;
import org.envmatrix.matrix.Axis;
import org.envmatrix.matrix.Cell;
import org.envmatrix.report.square.ResultWords;
import org.envmatrix.report.square.Square;
import org.envmatrix.report.text.PlainText;
import org.envmatrix.verdict.CellResult;
import org.envmatrix.verdict.TestCounts;
import org.envmatrix.verdict.Verdict;

/** One result at its place in the tables. Where it has nothing to say, its text is empty. */
public record Entry(Grid grid, CellResult result) {
  public Square square() {
    return Square.of(result);
  }

  /** Tells it from the other results. */
  public String label() {
    List<Axis> telling = new ArrayList<>(grid.axes().varying());
    if (telling.isEmpty()) {
      telling.addAll(List.of(Axis.CUDA, grid.subject()));
    } else if (!grid.alone() && !telling.contains(grid.subject())) {
      telling.add(0, grid.subject());
    }
    return Labels.of(result.axes(), telling)
        + (grid.tables().severalHosts() ? " on " + Labels.of(result.host()) : "");
  }

  /** Such as "CUDA 12.0 and 3 more cells". */
  static String labelOfAll(List<Entry> cells) {
    String more =
        cells.size() == 1 ? "" : " and " + PlainText.count(cells.size() - 1L, "more cell");
    return cells.get(0).label() + more;
  }

  /** Names the square of the overview in which it lies. */
  public String anchor() {
    Panel overview = grid.overview();
    Cell cell = result.axes();
    return String.join(
        "_", grid.key(), cell.get(overview.rowAxis()), cell.get(overview.columnAxis()));
  }

  public String logFile() {
    return result.log().isEmpty() ? "" : grid.tables().logs().path(result);
  }

  public String rerun() {
    return RerunCommand.of(this, null);
  }

  public String howChecked() {
    return result.verdict() instanceof Verdict.Pass pass ? ResultWords.meaning(pass.checked()) : "";
  }

  /** Why it fails or was not tested. */
  public String evidence() {
    return result.verdict().status().works() ? "" : PlainText.line(result.verdict().evidence());
  }

  /** What stopped a program that loads, as a sentence. */
  public String stopped() {
    return ResultWords.stopped(result.verdict());
  }

  /** Such as "3 launched". */
  public String kernels() {
    Long kernels = result.attempt().kernels();
    return kernels == null ? "" : kernels + " launched";
  }

  public String testCounts() {
    TestCounts tests = result.attempt().tests();
    return tests == null ? "" : ResultWords.counts(tests);
  }

  public List<String> failedTests() {
    TestCounts tests = result.attempt().tests();
    return tests == null ? List.of() : tests.failedNames().stream().map(PlainText::line).toList();
  }
}
