package org.envmatrix.results;

import static java.util.Objects.requireNonNullElse;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.envmatrix.verdict.CellResult;
import org.envmatrix.verdict.Host;
import org.envmatrix.verdict.Status;
import org.envmatrix.verdict.TestCounts;
import org.envmatrix.verdict.TestResult;
import org.envmatrix.verdict.Verdict;
import org.jspecify.annotations.Nullable;

/** What became of one cell on one host between a baseline and new results. */
public record CellChange(Type type, @Nullable CellResult before, @Nullable CellResult after) {

  public enum Type {
    /** It now fails, has nothing to test or only loads on a GPU, or a test has got worse. */
    REGRESSION,
    /** It is an error now. */
    UNTESTED,
    /** One side had a GPU and the other had none. */
    INCOMPARABLE,
    FIX,
    /** It fails on both sides, for different causes. */
    OTHER_CAUSE,
    ADDED,
    LOST,
    SAME
  }

  /** The new result where there is one. */
  public CellResult subject() {
    return Objects.requireNonNull(after == null ? before : after);
  }

  /** Whether two verdicts were really held against each other. */
  public boolean compared() {
    return type == Type.REGRESSION
        || type == Type.FIX
        || type == Type.OTHER_CAUSE
        || type == Type.SAME;
  }

  /** Empty unless a test that passed before no longer does. */
  public Optional<LostPasses> lostPasses() {
    if (before == null || after == null || before.host().hasGpu() != after.host().hasGpu()) {
      return Optional.empty();
    }
    TestCounts old = before.attempt().tests();
    TestCounts now = after.attempt().tests();
    Verdict verdict = after.verdict();
    if (verdict.status() == Status.ERROR && now != null) {
      // The tests that failed there may have failed of the host's trouble.
      now =
          TestCounts.of(
              now.each().stream()
                  .filter(test -> test.outcome() != TestResult.Outcome.FAILED)
                  .toList());
    }
    // Where the cell worked before, its failure is the news, and its tests need not be named.
    boolean cutShort =
        verdict.status() == Status.FAIL
            && !before.verdict().status().works()
            && (now == null || now.cutShort());
    return old == null
        ? Optional.empty()
        : Optional.of(
                new LostPasses(old, requireNonNullElse(now, TestCounts.of(List.of())), cutShort))
            .filter(LostPasses::any);
  }

  /** The tests that fail now and did not before. */
  public List<String> newlyFailingTests() {
    TestCounts now = after == null ? null : after.attempt().tests();
    TestCounts old = before == null ? null : before.attempt().tests();
    return now == null ? List.of() : NewFailures.between(old, now);
  }

  /**
   * Holds a result against the baseline's for its cell, from whichever hosts. The tests that passed
   * there count even where the cell as a whole was skipped or an error.
   */
  static CellChange of(List<CellResult> earlier, CellResult now) {
    List<CellResult> verdicts = Results.tested(earlier);
    return Stream.of(earlier, verdicts)
        .flatMap(results -> results.stream().max(likeness(now)).stream())
        .map(old -> new CellChange(Type.REGRESSION, old, now))
        .filter(change -> change.lostPasses().isPresent() || change.failsMoreThanAnError())
        .findFirst()
        .orElseGet(() -> ofVerdicts(verdicts, now));
  }

  /** Failed tests can make a cell an error, which must not hide a further one either. */
  private boolean failsMoreThanAnError() {
    return before != null
        && after != null
        && before.host().hasGpu() == after.host().hasGpu()
        && before.verdict().status() == Status.ERROR
        && after.verdict().status() == Status.FAIL
        && failsMoreTests(before, after);
  }

  private static CellChange ofVerdicts(List<CellResult> verdicts, CellResult now) {
    CellResult old = verdicts.stream().max(likeness(now)).orElse(null);
    Status status = now.verdict().status();
    if (status == Status.ERROR) {
      return new CellChange(Type.UNTESTED, old, now);
    } else if (old == null) {
      return new CellChange(Type.ADDED, null, now);
    } else if (status == Status.SKIPPED) {
      boolean worked = verdicts.stream().anyMatch(each -> each.verdict().status().works());
      return new CellChange(worked ? Type.REGRESSION : Type.LOST, old, now);
    } else if (old.host().hasGpu() != now.host().hasGpu()) {
      return new CellChange(Type.INCOMPARABLE, old, now);
    } else if (old.verdict().status() != status) {
      boolean better = status == Status.PASS || old.verdict().status() == Status.FAIL;
      return new CellChange(better ? Type.FIX : Type.REGRESSION, old, now);
    } else if (failsMoreTests(old, now)) {
      return new CellChange(Type.REGRESSION, old, now);
    }
    return new CellChange(alike(old, now) ? Type.SAME : Type.OTHER_CAUSE, old, now);
  }

  /** Where other hosts disagree, a failure is a regression unless one of them had it too. */
  private static Comparator<CellResult> likeness(CellResult now) {
    Host host = now.host();
    return Comparator.comparing((CellResult old) -> old.host().equals(host))
        .thenComparing(old -> old.host().hasGpu() == host.hasGpu())
        .thenComparing(
            old ->
                Objects.equals(old.host().gpu(), host.gpu())
                    && Objects.equals(old.host().driver(), host.driver()))
        .thenComparing(old -> alike(old, now))
        .thenComparing(old -> old.verdict().status().works());
  }

  /** A suite that failed before must not hide a test that fails only now. */
  private static boolean failsMoreTests(CellResult old, CellResult now) {
    TestCounts before = old.attempt().tests();
    TestCounts after = now.attempt().tests();
    return before != null
        && after != null
        && before.failed() > 0
        && (after.failed() > before.failed() || !NewFailures.between(before, after).isEmpty());
  }

  static boolean alike(CellResult a, CellResult b) {
    return a.verdict().status() == b.verdict().status()
        && a.verdict().cause() == b.verdict().cause();
  }
}
