package org.envmatrix.results;

import java.util.List;
import java.util.Map;
import org.envmatrix.matrix.Cell;
import org.envmatrix.matrix.Expectation;
import org.envmatrix.matrix.Matrix;
import org.envmatrix.verdict.CellResult;
import org.envmatrix.verdict.Status;
import org.envmatrix.verdict.Verdict;
import org.jspecify.annotations.Nullable;

/** Holds results against a matrix file's {@code expect}. */
public final class Expectations {

  private Expectations() {}

  /** One sentence for each broken expectation. A cell that could not be tested breaks none. */
  public static List<String> broken(Matrix matrix, Results results) {
    Map<Cell, List<Expectation>> byCell = matrix.expectationsByCell();
    return results.cells().stream()
        .flatMap(cell -> broken(cell, byCell.getOrDefault(cell.axes(), List.of())).stream())
        .toList();
  }

  /** Takes the expectations that match the cell. */
  public static List<String> broken(CellResult cell, List<Expectation> expectations) {
    Verdict verdict = cell.verdict();
    return expectations.stream()
        .filter(expected -> verdict.status() != Status.ERROR && !holds(expected, verdict))
        .map(
            expected ->
                "%s%s: line %d expects %s, but it is %s"
                    .formatted(
                        cell.id(),
                        cell.host().pool() == null ? "" : " on " + cell.host().pool(),
                        expected.line(),
                        describe(expected.status(), expected.cause()),
                        describe(verdict.status().word(), cause(verdict))))
        .toList();
  }

  private static boolean holds(Expectation expected, Verdict verdict) {
    boolean status =
        expected.status().equals(Expectation.WORKS)
            ? verdict.status().works()
            : expected.status().equals(verdict.status().word());
    return status && (expected.cause() == null || expected.cause().equals(cause(verdict)));
  }

  private static @Nullable String cause(Verdict verdict) {
    return verdict.cause() == null ? null : verdict.cause().word();
  }

  private static String describe(String status, @Nullable String cause) {
    return cause == null ? status : status + " (" + cause + ")";
  }
}
