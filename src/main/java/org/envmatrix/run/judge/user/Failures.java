package org.envmatrix.run.judge.user;

import java.util.Optional;
import java.util.regex.Pattern;
import org.envmatrix.run.judge.evidence.CellRun;
import org.envmatrix.run.judge.evidence.Event;
import org.envmatrix.run.judge.evidence.HostTrouble;
import org.envmatrix.run.judge.evidence.LimitReached;
import org.envmatrix.run.judge.evidence.Thrown;
import org.envmatrix.verdict.Explanation;
import org.envmatrix.verdict.Finding;
import org.envmatrix.verdict.RunFinding;
import org.envmatrix.verdict.Stage;
import org.envmatrix.verdict.Verdict;

/** Judges one exception that ended a thread or a test. */
record Failures(
    CellRun run,
    CudaContact contact,
    EntryMistakes mistakes,
    LoadFailures loads,
    StubRefusals stub) {
  /** A GPU would cure none of these. */
  private static final Pattern LINK_ERROR =
      Pattern.compile(
          "java\\.lang\\.((UnsatisfiedLink|NoSuchMethod|NoSuchField|IncompatibleClassChange"
              + "|AbstractMethod|IllegalAccess|UnsupportedClassVersion)Error|ClassNotFoundException)");

  private static final Pattern BARRED_BY_JAVA =
      Pattern.compile("java\\.lang\\.(reflect\\.InaccessibleObject|IllegalAccess)Exception");

  private static final Pattern NO_THREAD =
      Pattern.compile("java\\.lang\\.OutOfMemoryError: unable to create");
  private static final Pattern NO_MEMORY = Pattern.compile("java\\.lang\\.OutOfMemoryError");
  private static final Pattern NO_SPACE = Pattern.compile("java\\..*No space left on device");
  private static final Pattern ASSERTION =
      Pattern.compile("[\\w.]*(AssertionError|AssertionFailedError|ComparisonFailure)");

  /**
   * Empty if it may have been for want of a GPU alone.
   *
   * @param test as CLASS#METHOD, or empty for a thread
   */
  Optional<Verdict> verdict(Thrown thrown, String test) {
    Optional<Verdict> notAFailure = limit(thrown).or(() -> mistakes.behind(thrown));
    if (notAFailure.isPresent()) {
      return notAFailure;
    } else if (!isLinkError(thrown) && stub.mayExplain(thrown, test)) {
      return Optional.empty();
    }
    return new HostTrouble(run)
        .in(thrown.text())
        .or(this::byTheDriversLog)
        .or(() -> loads.leftOut(thrown.text()))
        .or(() -> new AbsentFromCell(run, mistakes.binding()).behind(thrown))
        .or(
            () ->
                thrown.cause(ASSERTION).isEmpty() && showsNoCudaError(thrown.text())
                    ? mistakes.absentInput(thrown)
                    : Optional.empty())
        .or(() -> isOwnAffair(thrown) ? mistakes.beforeCuda(thrown) : Optional.empty())
        .or(() -> Optional.of(new Verdict.Fail(Stage.RUN, explain(thrown, test))));
  }

  /**
   * A program that is given error codes reports them in words of its own, but the driver's stay.
   */
  Optional<Verdict> byTheDriversLog() {
    return contact.driverErrors().stream()
        .reduce((earlier, later) -> later)
        .flatMap(
            last -> new HostTrouble(run).in(last).or(() -> mistakes.behind(Thrown.saying(last))));
  }

  /** For a program that used CUDA and then chose to end with another status than 0. */
  Optional<Verdict> byItsLastWords() {
    return showsNoCudaError(run.transcript().printed()) ? mistakes.inLastWords() : Optional.empty();
  }

  private boolean showsNoCudaError(String text) {
    return contact.driverErrors().isEmpty() && run.explain(text).isEmpty();
  }

  static boolean isLinkError(Thrown thrown) {
    return thrown.cause(LINK_ERROR).isPresent();
  }

  /** Whether main died before it used CUDA, and of nothing that depends on a release. */
  private boolean isOwnAffair(Thrown thrown) {
    return thrown.subject().equals("main")
        && !run.transcript().has(Event.SUITE)
        && !contact.reachedCuda()
        && !isLinkError(thrown)
        && thrown.cause(BARRED_BY_JAVA).isEmpty()
        && run.explain(thrown.text()).isEmpty();
  }

  private Optional<Verdict> limit(Thrown thrown) {
    var limit = new LimitReached(run);
    if (thrown.cause(NO_SPACE).isPresent()) {
      return Optional.of(limit.tmp());
    } else if (thrown.cause(NO_THREAD).isPresent()) {
      return Optional.of(limit.threads());
    }
    return thrown.cause(NO_MEMORY).map(run::oneLine).map(limit::heap);
  }

  /** What the program printed may name the cause, once it is settled that it failed. */
  private Explanation explain(Thrown thrown, String test) {
    String quote = run.oneLine(thrown.summary());
    boolean assertion = thrown.cause(ASSERTION).isPresent();
    Finding own =
        test.isEmpty()
            ? new RunFinding.UnknownException(quote)
            : new RunFinding.FailedTest(run.oneLine(test.replace('#', '.')), assertion, quote);
    if (!test.isEmpty() && assertion) {
      return run.explain(own);
    }
    return run.explain(thrown.text())
        .or(() -> run.explain(String.join("\n", contact.driverErrors())))
        .or(
            () ->
                test.isEmpty() && contact.reachedCuda()
                    ? run.explain(run.transcript().printed())
                    : Optional.empty())
        .orElseGet(() -> run.explain(own));
  }
}
