package org.envmatrix.run.judge;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.envmatrix.run.judge.evidence.CellRun;
import org.envmatrix.run.judge.evidence.Event;
import org.envmatrix.verdict.Attempt;
import org.envmatrix.verdict.Cause;
import org.envmatrix.verdict.CellResult;
import org.envmatrix.verdict.Status;
import org.envmatrix.verdict.TestCounts;
import org.envmatrix.verdict.TestResult;
import org.envmatrix.verdict.Verdict;
import org.jspecify.annotations.Nullable;

/**
 * Joins the results of a suite whose build starts fresh JVMs for its classes, into what one JVM
 * that did all of it would get.
 *
 * @param planned how many JVMs there were to be
 */
record SuiteInJvms(List<Jvm> jvms, int planned) {
  private static final List<Status> GRAVEST_FIRST =
      List.of(Status.FAIL, Status.ERROR, Status.PASS, Status.LOADS, Status.SKIPPED);

  /**
   * @param wentWell whether it ended with 0, and no test, thread, library or kernel failed
   */
  record Jvm(CellRun run, CellResult result, boolean wentWell) {
    boolean wentToGpu() {
      return run.calls().launched() || run.calls().wasRefused();
    }

    List<TestResult> tests() {
      TestCounts tests = result.attempt().tests();
      return tests == null ? List.of() : tests.each();
    }

    boolean passedATest() {
      return tests().stream().anyMatch(test -> test.outcome() == TestResult.Outcome.PASSED);
    }
  }

  CellResult result(long millis) {
    CellResult first = jvms.get(0).result;
    var attempt =
        new Attempt(
            first.attempt().date(),
            first.attempt().cached(),
            millis,
            first.attempt().image(),
            attempts().flatMap(one -> one.loaded().stream()).distinct().sorted().toList(),
            attempts().map(Attempt::log).collect(Collectors.joining()),
            tests(),
            kernels());
    return new CellResult(
        first.axes(), ofTheWhole(verdict()), first.host(), attempt, first.origin());
  }

  private Verdict ofTheWhole(Verdict sofar) {
    return jvms.size() == planned || sofar.status() == Status.FAIL || sofar.status() == Status.ERROR
        ? sofar
        : new Verdict.Errored(
            "A JVM of the suite did not end, so %d of its %d never ran."
                .formatted(planned - jvms.size(), planned),
            "Read the end of the cell's log for what it waited for. The missing GPU may be why.");
  }

  /** A class need not have tests, nor use the GPU, if another does. */
  private Verdict verdict() {
    boolean anyTests = jvms.stream().anyMatch(jvm -> !jvm.tests().isEmpty());
    boolean anyOnGpu = jvms.stream().anyMatch(Jvm::wentToGpu);
    return jvms.stream()
        .filter(
            jvm ->
                !jvm.wentWell || (anyOnGpu ? jvm.wentToGpu() : !anyTests || !jvm.tests().isEmpty()))
        .min(
            Comparator.comparing((Jvm jvm) -> GRAVEST_FIRST.indexOf(jvm.result.verdict().status()))
                .thenComparing(jvm -> jvm.result.verdict().cause() == Cause.NOT_ENVIRONMENT)
                .thenComparing(jvm -> jvm.result.verdict().evidence() == null)
                .thenComparing(jvm -> !jvm.run.transcript().has(Event.FIRST_CALL))
                .thenComparing(jvm -> !jvm.passedATest()))
        .orElseThrow()
        .result
        .verdict();
  }

  private @Nullable TestCounts tests() {
    boolean cutShort =
        jvms.size() < planned
            || attempts().map(Attempt::tests).anyMatch(tests -> tests == null || tests.cutShort());
    return attempts().map(Attempt::tests).allMatch(Objects::isNull)
        ? null
        : TestCounts.of(jvms.stream().flatMap(jvm -> jvm.tests().stream()).toList(), cutShort);
  }

  private @Nullable Long kernels() {
    List<Long> counts = attempts().map(Attempt::kernels).filter(Objects::nonNull).toList();
    return counts.size() == jvms.size() ? counts.stream().reduce(0L, Long::sum) : null;
  }

  private Stream<Attempt> attempts() {
    return jvms.stream().map(jvm -> jvm.result.attempt());
  }
}
