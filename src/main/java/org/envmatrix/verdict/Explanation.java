package org.envmatrix.verdict;

import org.jspecify.annotations.Nullable;

/**
 * A cause with its proof and its cure.
 *
 * @param evidence the one line that shows it
 * @param needsDriver the driver release that would cure it, such as "580", where one would
 */
public record Explanation(
    Cause cause, String evidence, String remedy, @Nullable String needsDriver) {
  public Explanation(Cause cause, String evidence, String remedy) {
    this(cause, evidence, remedy, null);
  }
}
