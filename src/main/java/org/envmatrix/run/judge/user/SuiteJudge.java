package org.envmatrix.run.judge.user;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.envmatrix.engine.ReportLines;
import org.envmatrix.run.judge.evidence.CellRun;
import org.envmatrix.run.judge.evidence.Event;
import org.envmatrix.run.judge.evidence.TestRun;
import org.envmatrix.run.judge.evidence.Thrown;
import org.envmatrix.run.judge.evidence.Transcript.Report;
import org.envmatrix.verdict.Status;
import org.envmatrix.verdict.TestCounts;
import org.envmatrix.verdict.TestResult;
import org.envmatrix.verdict.TestResult.Outcome;
import org.envmatrix.verdict.Verdict;
import org.jspecify.annotations.Nullable;

/**
 * Judges each test. CUDA and programs remember a refusal, so one test's can fail the next. A test
 * that may have failed like that is judged by a run of its own.
 */
final class SuiteJudge {
  private static final String RAN_ALONE =
      " The test ran alone, since it had failed after another was refused a GPU. It must not need another's work.";

  private final CellRun run;
  private final Failures failures;
  private final @Nullable Set<String> others;
  private final List<TestRun> tests;
  private final List<TestResult> results = new ArrayList<>();
  private final List<Verdict> verdicts = new ArrayList<>();
  private final List<String> excuses = new ArrayList<>();
  private final List<String> inDoubt = new ArrayList<>();
  private String laterLog = "";

  /**
   * @param others null for a cell's first JVM. For one that was to run a single test or container,
   *     and so gets no further run, the names of the rest, whose failures are judged elsewhere.
   */
  SuiteJudge(
      CellRun run,
      Failures failures,
      @Nullable Set<String> others,
      BiFunction<CellRun, Set<String>, UserJudge> judge) {
    this.run = run;
    this.failures = failures;
    this.others = others;
    tests = TestRun.in(run.transcript());
    List<Report> deaths = run.transcript().reports(Event.DIED);
    for (TestRun test : tests) {
      OptionalInt trouble = troubleIn(test, deaths);
      if (trouble.isPresent() && isJudgedElsewhere(test)) {
        continue;
      }
      if (trouble.isEmpty()
          || !run.calls().wasRefused(0, trouble.getAsInt())
          || wasRefused(test, trouble.getAsInt())) {
        judge(test);
      } else if (ranAlone()) {
        leaveOpen(test);
      } else {
        inDoubt.add(test.id());
        run.followUp(test.id())
            .ifPresentOrElse(
                own -> adopt(test, own, judge.apply(own, namesBeside(test))), () -> judge(test));
      }
    }
  }

  private boolean ranAlone() {
    return others != null;
  }

  private boolean isJudgedElsewhere(TestRun test) {
    return others != null && !test.wasCutShort() && others.containsAll(namesOf(test));
  }

  private Set<String> namesBeside(TestRun test) {
    List<String> own = namesOf(test);
    return tests.stream()
        .flatMap(other -> Stream.concat(Stream.of(shown(other.name())), namesOf(other).stream()))
        .filter(name -> !own.contains(name))
        .collect(Collectors.toSet());
  }

  /** The position at which it failed, or at which a thread died while it ran. */
  private OptionalInt troubleIn(TestRun test, List<Report> deaths) {
    Stream<Report> failures =
        Stream.concat(
            test.outcomes().stream().filter(outcome -> outcome.event() == Event.TEST_FAILED),
            deaths.stream()
                .filter(
                    death ->
                        !test.outcomes().isEmpty()
                            && death.position() > test.start()
                            && death.position() < test.end()));
    return test.wasCutShort()
        ? OptionalInt.of(test.end())
        : failures
            .mapToInt(report -> Math.min(test.end(), run.transcript().thrown(report).position()))
            .min();
  }

  /** Whether a call was refused before then that is known to be the test's or its set-up's. */
  private boolean wasRefused(TestRun test, int before) {
    int until = Math.min(before, test.end());
    if (!ranAlone()) {
      return !test.shared() && run.calls().wasTestRefused(test.start(), until);
    }
    int setUp =
        tests.stream()
            .filter(any -> any.equals(test) || !any.outcomes().isEmpty())
            .mapToInt(TestRun::start)
            .min()
            .orElseThrow();
    return run.calls().wasRefused(0, Math.min(setUp, until))
        || run.calls().wasRefused(test.start(), until);
  }

  private void judge(TestRun test) {
    if (test.wasCutShort()) {
      add(test.name(), wasRefused(test, test.end()) ? Outcome.NEEDS_GPU : Outcome.FAILED, null);
    }
    for (Report report : test.outcomes()) {
      Outcome outcome =
          switch (report.event()) {
            case TEST_PASSED -> Outcome.PASSED;
            case TEST_FAILED -> failed(test, run.transcript().thrown(report));
            case TEST_ABORTED -> aborted(test);
            default -> Outcome.SKIPPED;
          };
      boolean counted = run.host().hasGpu() && !test.shared() && test.outcomes().size() == 1;
      add(report.fields().next(), outcome, counted ? test.kernels() : null);
    }
  }

  private Outcome failed(TestRun test, Thrown thrown) {
    String name = shown(thrown.subject());
    Optional<Verdict> verdict =
        wasRefused(test, thrown.position())
            ? failures.afterRefusal(thrown, name)
            : Optional.of(failures.verdict(thrown, name, test.start()));
    verdict.ifPresentOrElse(verdicts::add, () -> excuses.add(run.oneLine(thrown.summary())));
    return verdict.isPresent() ? Outcome.FAILED : Outcome.NEEDS_GPU;
  }

  /** Either way the verdict is the same, so this is not worth another run. */
  private Outcome aborted(TestRun test) {
    boolean inSetUp =
        test.setUp().stream().anyMatch(time -> run.calls().wasRefused(time.from(), time.to()));
    return inSetUp || run.calls().wasRefused(test.start(), test.end())
        ? Outcome.NEEDS_GPU
        : Outcome.SKIPPED;
  }

  private void adopt(TestRun test, CellRun own, UserJudge judge) {
    List<TestResult> found = judge.tests().map(TestCounts::each).orElse(List.of());
    List<String> names = namesOf(test);
    Verdict verdict = judge.verdict();
    boolean single = names.size() == 1 && found.size() == 1;
    // JUnit finds a method's run by its number, and the arguments may come in another order.
    boolean another =
        single
            && !test.shared()
            && !withoutHashes(found.get(0).name()).equals(withoutHashes(names.get(0)))
            && names.get(0).contains(" ");
    if (verdict.status() != Status.FAIL && (found.isEmpty() || another)) {
      leaveOpen(test);
      return;
    } else if (single) {
      results.add(new TestResult(names.get(0), found.get(0).outcome(), null));
    } else {
      // A container that failed after its tests has run them again.
      Set<String> known = results.stream().map(TestResult::name).collect(Collectors.toSet());
      found.stream()
          .filter(result -> names.contains(result.name()) || !known.contains(result.name()))
          .forEach(results::add);
    }
    if (verdict.status() == Status.FAIL || verdict.status() == Status.ERROR) {
      verdicts.add(
          verdict instanceof Verdict.Fail fail
              ? fail.withRemedy(fail.remedy() + RAN_ALONE)
              : verdict);
      laterLog =
          laterLog.isEmpty()
              ? "\n" + ReportLines.PREFIX + "alone " + names.get(0) + "\n" + own.log()
              : laterLog;
    } else if (verdict instanceof Verdict.Loads loads && loads.evidence() != null) {
      excuses.add(loads.evidence());
    }
  }

  private void leaveOpen(TestRun test) {
    namesOf(test).forEach(name -> results.add(new TestResult(name, Outcome.FAILED, null)));
    verdicts.add(
        new Verdict.Errored(
            "The test %s failed after another was refused a GPU, and could not be run alone."
                .formatted(namesOf(test).get(0)),
            "Give each case a name of its own that stays the same from run to run, or run it on a GPU."));
  }

  private List<String> namesOf(TestRun test) {
    return test.wasCutShort()
        ? List.of(shown(test.name()))
        : test.outcomes().stream().map(one -> shown(one.fields().next())).toList();
  }

  private static String withoutHashes(String name) {
    return name.replaceAll("(@|0x|Lambda\\$)\\p{XDigit}+|Lambda", "");
  }

  private void add(String name, Outcome outcome, @Nullable Long kernels) {
    results.add(new TestResult(shown(name), outcome, kernels));
  }

  private String shown(String name) {
    return run.oneLine(name.replaceFirst("#", "."));
  }

  boolean ran() {
    return run.transcript().has(Event.SUITE);
  }

  boolean finished() {
    return run.transcript().last(Event.SUITE).equals(Optional.of("finished"));
  }

  /** The test that was running when the JVM ended or was stopped, or nothing. */
  String interrupted() {
    return tests.stream()
        .filter(TestRun::wasCutShort)
        .findFirst()
        .map(test -> shown(test.name()))
        .orElse("");
  }

  /** The ids of the tests that need a run of their own. */
  List<String> inDoubt() {
    return inDoubt;
  }

  /** One for each failed test. */
  List<Verdict> verdicts() {
    return verdicts;
  }

  /** What stopped the first test that was refused a GPU. */
  Optional<String> firstExcuse() {
    return excuses.stream().findFirst();
  }

  /** The log of the first test that failed in a run of its own. */
  String laterLog() {
    return laterLog;
  }

  TestCounts counts() {
    return TestCounts.of(results, !finished());
  }
}
