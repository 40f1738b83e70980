package org.envmatrix.verdict;

import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What was seen when a cell ran.
 *
 * @param date when, as an ISO 8601 instant
 * @param cached whether the observation is an earlier run's
 * @param image null where the cell never got as far as an image
 * @param loaded file names of the CUDA libraries that the process really mapped
 * @param log what the cell printed
 * @param tests null unless the cell ran a test suite
 * @param kernels how many kernels the cell launched; null where none were counted, as without a GPU
 *     and in results of earlier releases
 */
public record Attempt(
    String date,
    boolean cached,
    long millis,
    @Nullable String image,
    List<String> loaded,
    String log,
    @Nullable TestCounts tests,
    @Nullable Long kernels) {

  /** For a cell that never started. */
  public static Attempt none(String date) {
    return new Attempt(date, false, 0, null, List.of(), "", null, null);
  }

  /** The same attempt with all that the cell wrote edited: its log and its tests' names. */
  public Attempt edited(UnaryOperator<String> editLog, UnaryOperator<String> editNames) {
    return new Attempt(
        date,
        cached,
        millis,
        image,
        loaded,
        editLog.apply(log),
        tests == null ? null : tests.edited(editNames),
        kernels);
  }
}
