package org.envmatrix.report.table;

import java.util.List;
import java.util.Objects;
import org.envmatrix.report.square.ResultWords;
import org.envmatrix.report.text.PlainText;
import org.envmatrix.verdict.CellResult;
import org.envmatrix.verdict.TestCounts;

/**
 * The cells in which a JUnit suite ended alike.
 *
 * @param counts such as "tests: 12 passed, 1 failed", with the workload's name
 * @param failed the names of the failed tests
 */
public record TestSummary(String counts, List<String> failed, List<CellResult> cells) {

  public static List<TestSummary> of(Tables tables) {
    List<CellResult> suites =
        tables.results().cells().stream().filter(cell -> cell.attempt().tests() != null).toList();
    return Groups.of(suites, cell -> List.of(cell.axes().workload(), tests(cell))).values().stream()
        .map(TestSummary::of)
        .toList();
  }

  /** Such as "tests: 12 passed (CUDA 12.0 and 3 more cells)". */
  public String heading(Tables tables) {
    String more =
        cells.size() == 1 ? "" : " and " + PlainText.count(cells.size() - 1L, "more cell");
    return counts + " (" + tables.label(cells.get(0)) + more + ")";
  }

  private static TestSummary of(List<CellResult> cells) {
    TestCounts tests = tests(cells.get(0));
    return new TestSummary(
        cells.get(0).axes().workload() + ": " + ResultWords.counts(tests),
        tests.failedNames().stream().map(PlainText::line).toList(),
        cells);
  }

  private static TestCounts tests(CellResult cell) {
    return Objects.requireNonNull(cell.attempt().tests());
  }
}
