package org.envmatrix.run.judge.user;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.envmatrix.cuda.CudaLibrary;
import org.envmatrix.run.judge.evidence.Answer;
import org.envmatrix.run.judge.evidence.CellRun;
import org.envmatrix.run.judge.evidence.Event;
import org.envmatrix.run.judge.evidence.HostTrouble;
import org.envmatrix.run.judge.evidence.LimitReached;
import org.envmatrix.run.judge.evidence.Thrown;
import org.envmatrix.verdict.Cause;
import org.envmatrix.verdict.Explanation;
import org.envmatrix.verdict.Finding;
import org.envmatrix.verdict.RunFinding;
import org.envmatrix.verdict.Stage;
import org.envmatrix.verdict.Verdict;

/** Judges one exception that ended a thread or a test, and the errors of CUDA's before it. */
record Failures(CellRun run, CudaContact contact, EntryMistakes mistakes, LoadFailures loads) {
  /** A GPU would cure none of these. */
  private static final Pattern LINK_ERROR =
      Pattern.compile(
          "java\\.lang\\.((UnsatisfiedLink|NoSuchMethod|NoSuchField|IncompatibleClassChange"
              + "|AbstractMethod|IllegalAccess|UnsupportedClassVersion)Error|ClassNotFoundException)");

  private static final String UNDEFINED = "undefined symbol: ";
  private static final Pattern NO_NATIVE = Pattern.compile("java\\.lang\\.UnsatisfiedLinkError");
  private static final Pattern BARRED_BY_JAVA =
      Pattern.compile("java\\.lang\\.(reflect\\.InaccessibleObject|IllegalAccess)Exception");
  private static final Pattern NO_THREAD =
      Pattern.compile("java\\.lang\\.OutOfMemoryError: unable to create");
  private static final Pattern NO_MEMORY = Pattern.compile("java\\.lang\\.OutOfMemoryError");
  private static final Pattern NO_SPACE = Pattern.compile("java\\..*No space left on device");
  private static final Pattern ASSERTION =
      Pattern.compile("[\\w.]*(AssertionError|AssertionFailedError|ComparisonFailure)");

  /**
   * @param test as CLASS.METHOD, or empty for a thread
   * @param since the position from which CUDA's errors may be why
   */
  Verdict verdict(Thrown thrown, String test, int since) {
    return withCause(thrown, test, since)
        .or(() -> afterLookUp(thrown.position(), quote(thrown, test)))
        .orElseGet(() -> ownFailure(thrown, test));
  }

  /** Empty if nothing points away from the program. */
  Optional<Verdict> withCause(Thrown thrown, String test, int since) {
    List<Answer> errors = run.calls().errors(since, thrown.position());
    var absent = new AbsentFromCell(run, mistakes.binding());
    return limit(thrown)
        .or(() -> mistakes.behind(thrown))
        .or(() -> new HostTrouble(run).in(thrown.text()))
        // One test's trouble with the GPU can fail any other.
        .or(() -> new HostTrouble(run).in(test.isEmpty() ? List.of() : run.calls().allErrors()))
        .or(() -> notTheProgramsFault(errors, thrown.classes().toList()))
        .or(() -> loads.leftOut(thrown.text()))
        .or(() -> absent.behind(thrown))
        .or(() -> explain(errors, thrown.text()).map(why -> new Verdict.Fail(Stage.RUN, why)))
        .or(() -> missingFunction(thrown))
        .or(() -> absent.askedForInVain(since, thrown.position()))
        .or(() -> ofJavaOrBinding(thrown, test));
  }

  /**
   * After a refusal only a link error counts, and not that of a native which may be for the CPU.
   */
  Optional<Verdict> afterRefusal(Thrown thrown, String test) {
    return isLinkError(thrown)
        ? Optional.of(verdict(thrown, test, thrown.position()))
            .filter(
                verdict -> verdict.cause() != Cause.UNKNOWN || thrown.cause(NO_NATIVE).isEmpty())
        : Optional.empty();
  }

  /** Takes the classes that were running, which may hold a kernel's source. */
  Optional<Verdict> notTheProgramsFault(List<Answer> errors, List<String> running) {
    return new HostTrouble(run)
        .in(errors)
        .or(() -> mistakes.behind(errors))
        .or(() -> new AbsentFromCell(run, mistakes.binding()).header(errors, running));
  }

  /** A refusal by CUDA comes first. The program's text can only name a cause. */
  Optional<Explanation> explain(List<Answer> errors, String text) {
    Optional<Finding> refusal =
        errors.stream().flatMap(error -> error.refusal().stream()).findFirst();
    return refusal
        .map(run::explain)
        .or(() -> run.explain(text))
        .or(
            () ->
                errors.stream()
                    .findFirst()
                    .map(
                        error ->
                            run.explain(run.transcript().printed())
                                .orElseGet(() -> run.explain(error.failedCall()))));
  }

  /** One that the loader did not find, and that the exception names, in whatever words. */
  private Optional<Verdict> missingFunction(Thrown thrown) {
    List<String> words = List.of(thrown.text().split("\\W+"));
    return contact.notFoundBefore(thrown.position()).stream()
        .filter(words::contains)
        .findFirst()
        .map(function -> UNDEFINED + function)
        .flatMap(
            complaint ->
                new HostTrouble(run)
                    .in(complaint)
                    .or(() -> run.explain(complaint).map(why -> new Verdict.Fail(Stage.RUN, why))));
  }

  /**
   * A function that was not found may be why the program failed, or one that it can do without.
   * Those of a real driver do not count, since CUDA's own libraries try them.
   */
  Optional<Verdict> afterLookUp(int position, String failure) {
    List<String> functions = contact.notFoundBefore(position);
    return functions.stream()
        .flatMap(function -> new HostTrouble(run).in(UNDEFINED + function).stream())
        .findFirst()
        .or(
            () ->
                functions.stream()
                    .filter(function -> !CudaLibrary.offering(function).equals(Optional.of("cuda")))
                    .reduce((earlier, later) -> later)
                    .map(
                        function ->
                            "%s, after a look-up of %s had failed"
                                .formatted(failure, run.name(function)))
                    .map(quote -> run.failure(Stage.RUN, new RunFinding.UnknownException(quote))));
  }

  private String quote(Thrown thrown, String test) {
    return (test.isEmpty() ? "" : test + ": ") + run.oneLine(thrown.summary());
  }

  private Optional<Verdict> ofJavaOrBinding(Thrown thrown, String test) {
    return isLinkError(thrown)
            || thrown.cause(BARRED_BY_JAVA).isPresent()
            || thrown.classes().anyMatch(mistakes.binding()::has)
        ? Optional.of(run.failure(Stage.RUN, new RunFinding.UnknownException(quote(thrown, test))))
        : Optional.empty();
  }

  private Verdict ownFailure(Thrown thrown, String test) {
    String quote = run.oneLine(thrown.summary());
    if (!test.isEmpty()) {
      return run.failure(
          Stage.RUN, new RunFinding.FailedTest(test, thrown.cause(ASSERTION).isPresent(), quote));
    }
    return contact.usedBefore(thrown.position()) || run.transcript().has(Event.SUITE)
        ? run.failure(Stage.RUN, new RunFinding.OwnFailure(quote))
        : new Verdict.Errored(
            "The program ended before it used CUDA: " + quote,
            "Read the cell's log, and check the workload's args, env and files.");
  }

  static boolean isLinkError(Thrown thrown) {
    return thrown.cause(LINK_ERROR).isPresent();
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
}
