package org.envmatrix.run.judge.user;

import java.util.List;
import org.envmatrix.verdict.Cause;
import org.envmatrix.verdict.Finding;
import org.envmatrix.verdict.RunFinding;
import org.envmatrix.verdict.Verdict;

/**
 * A suite or a program that did not run as its build would run it may fail for that reason alone.
 *
 * @param names the settings that were not followed
 */
record UnfollowedSettings(List<String> names) {
  private static final int MOST_NAMED = 5;

  /** A failure stands only if something points to CUDA, the binding or Java. */
  Verdict weigh(Verdict verdict) {
    if (names.isEmpty()) {
      return verdict;
    } else if (verdict instanceof Verdict.Fail fail
        && !fail.findings().isEmpty()
        && fail.findings().stream().allMatch(UnfollowedSettings::showsNoCause)) {
      return new Verdict.Errored(
          "The workload failed, and the cell does not follow the build in %s: %s"
              .formatted(listed(), fail.evidence()),
          "If it needs that, give it under the workload's jvmArgs, env, classpath or files, or leave the test out. Otherwise read the cell's log.",
          fail.cause() == Cause.TIMEOUT);
    } else if (verdict instanceof Verdict.Errored error && !error.fromCrowding()) {
      return new Verdict.Errored(
          error.evidence(),
          "%s The cell does not follow the build in %s.".formatted(error.remedy(), listed()));
    }
    return verdict;
  }

  private static boolean showsNoCause(Finding finding) {
    return finding instanceof RunFinding.FailedTest
        || finding instanceof RunFinding.OwnFailure
        || finding instanceof RunFinding.OutOfTime
        || (finding instanceof RunFinding.UnknownException unknown
            && !unknown.quote().contains("UnsatisfiedLinkError"));
  }

  private String listed() {
    String first = String.join(", ", names.subList(0, Math.min(names.size(), MOST_NAMED)));
    return first
        + (names.size() > MOST_NAMED ? " and " + (names.size() - MOST_NAMED) + " more" : "");
  }
}
