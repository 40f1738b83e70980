package org.envmatrix.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.envmatrix.report.Samples.FAIL;
import static org.envmatrix.report.Samples.NO_GPU;
import static org.envmatrix.report.Samples.OLD_GPU;
import static org.envmatrix.report.Samples.PASS;
import static org.envmatrix.report.Samples.cell;
import static org.envmatrix.report.Samples.result;
import static org.envmatrix.report.Samples.results;
import static org.envmatrix.report.Samples.with;
import static org.envmatrix.report.Samples.withTests;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.envmatrix.matrix.Cell;
import org.envmatrix.redact.Redaction;
import org.envmatrix.report.Samples;
import org.envmatrix.results.Results;
import org.envmatrix.results.ResultsFile;
import org.envmatrix.verdict.CellResult;
import org.envmatrix.verdict.TestCounts;
import org.envmatrix.verdict.TestResult;
import org.envmatrix.verdict.Verdict;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GateTest {
  private static final CellResult GOOD = at("12.6", PASS);
  private static final CellResult LOADS = with(at("12.6", new Verdict.Loads()), "host", NO_GPU);
  private static final String CANDIDATE = "--compare=jcuda:12.6.0=candidate";

  @TempDir Path folder;

  @Test
  void fixesAndCellsAddedOrLostAreListedButOnlyARegressionExitsWithOne() throws IOException {
    Results old = results(GOOD, at("12.0", FAIL), at("12.2", PASS));
    check(
        diff(old, results(GOOD, at("12.0", PASS), at("13.0", FAIL))),
        0,
        "Fixes (1):\n  CUDA 12.0",
        "Cells added (1):\n  CUDA 13.0",
        "Cells lost (1):\n  CUDA 12.2",
        "No regression in 2 compared cells.");
    check(
        diff(old, results(at("12.6", FAIL)), "--markdown"),
        1,
        "## ❌ 1 regression",
        "| CUDA 12.6, JCuda 12.6.0, link | pass (numbers checked) | FAIL (library-version-mismatch) | libnvrtc");
  }

  @Test
  void aGateThatComparedNothingOrLostItsGpuStaysShut() throws IOException {
    check(diff(results(GOOD), results(at("12.0", PASS))), 3, "Nothing was compared");
    check(diff(results(GOOD), results(LOADS)), 3, "baseline ran on a GPU");
    check(diff(results(GOOD, LOADS), results(LOADS)), 3, "baseline ran on a GPU");
    check(diff(results(LOADS), results(GOOD)), 3, "the baseline did not");
  }

  @Test
  void onAGpuAPassThatNowOnlyLoadsIsARegression() throws IOException {
    Results loads = results(at("12.6", new Verdict.Loads()));
    check(diff(results(GOOD), loads), 1, "1 regression");
    check(diff(loads, results(GOOD)), 0, "Fixes (1)");
  }

  @Test
  void anErrorIsNoRegressionButKeepsTheGateShut() throws IOException {
    Results now = results(GOOD, at("12.0", new Verdict.Errored("Disk full.", "")));
    check(diff(results(GOOD, at("12.0", PASS)), now), 3, "1 cell could not be tested");
  }

  @Test
  void failedTestsInAnErrorOfTheBaselineHideNoFurtherOne() throws IOException {
    CellResult error = at("12.0", new Verdict.Errored("A setting was not followed.", ""));
    Results old = results(GOOD, withTests(error, "T.a=failed", "T.b=skipped"));
    CellResult now = withTests(at("12.0", FAIL), "T.a=failed", "T.b=failed");
    check(diff(old, results(GOOD, now)), 1, "1 regression");
  }

  @Test
  void eachHostIsHeldAgainstItselfAndOtherHostsArePointedOut() throws IOException {
    CellResult bad = with(at("12.6", FAIL), "host", OLD_GPU);
    check(diff(results(GOOD, bad), results(bad)), 0, "No regression");
    check(diff(results(GOOD, bad), results(at("12.6", FAIL))), 1, "1 regression");
    check(diff(results(GOOD), results(bad)), 1, "The hosts differ", "NVIDIA H100", "Tesla T4");
  }

  @Test
  void aCandidateIsHeldAgainstTheRelease() throws IOException {
    CellResult broken = result(cell("12.6", "candidate", "link"), FAIL);
    CellResult sound = result(broken.axes(), PASS);
    check(
        diff(results(GOOD, broken), results(broken), CANDIDATE), 1, "JCuda candidate, link: pass");
    check(diff(results(GOOD, sound), results(GOOD, sound), CANDIDATE), 0, "in 1 compared cell.");
    check(diff(results(GOOD), results(sound), CANDIDATE), 0, "against JCuda 12.6.0");
    check(diff(results(GOOD), results(GOOD), CANDIDATE), 3, "no cell with JCuda candidate");
    assertThat(diff(results(GOOD), results(GOOD), "--compare=jcuda=x").status()).isEqualTo(2);
  }

  @Test
  void aCellThatWorkedAndNowHasNothingToTestIsARegression() throws IOException {
    CellResult skipped = at("12.6", new Verdict.Skipped("No such jar."));
    check(diff(results(GOOD), results(skipped)), 1, "Regressions (1)", "-> skipped");
    check(diff(results(GOOD), results(with(skipped, "host", NO_GPU))), 1, "1 regression");
    Results failing = results(at("12.6", FAIL), at("12.0", PASS));
    check(diff(failing, results(skipped, at("12.0", PASS))), 0, "Cells lost (1)");
  }

  @Test
  void aFailingSuiteDoesNotHideANewlyFailingTest() throws IOException {
    CellResult old =
        with(
            at("12.6", FAIL),
            "tests",
            new TestCounts(2, 1, 0, 0, List.of("A.a"), List.of(), false));
    CellResult now =
        with(old, "tests", new TestCounts(2, 1, 0, 0, List.of("A.b"), List.of(), false));
    check(diff(results(old), results(now)), 1, "1 regression");
    check(diff(results(old), results(old)), 0, "No regression");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      A.a=passed,A.b=passed    | A.a=needs-gpu,A.b=skipped | A.a (needs a GPU) and A.b (skipped).
      A.a=passed,A.b=needs-gpu | A.a=needs-gpu,A.b=passed  | A.a (needs a GPU).
      A.a=passed,A.a=skipped   | A.a=needs-gpu,A.a=skipped | A.a (needs a GPU).
      A.a [1] x=passed,A.a [2] y=passed | A.a=skipped      | A.a (skipped).
      A.a [1] x=passed         | A.a [1] y=needs-gpu       | A.a [1] y (needs a GPU).
      A.a[0]=passed            | A.a[7]=skipped            | A.a[7] (skipped).
      A.a=passed,A.b=passed    | A=skipped                 | A (skipped).
      A.a [1] x=passed         | A.a [1] y=passed,A.a [2] z=needs-gpu |
      A.a=passed,A.b=passed    | A.a=passed                |
      A.a=passed               | A.b=needs-gpu             |
      A.a=passed               | A.a=passed,A.a=needs-gpu  |
      A.a=passed,A.a=needs-gpu | A.a=needs-gpu             |
      A.a=skipped              | A.a=needs-gpu             |
      """)
  void onlyATestThatPassedAndNowDoesNotIsARegression(String before, String after, String lost)
      throws IOException {
    var outcome =
        diff(
            results(withTests(LOADS, before.split(","))),
            results(withTests(LOADS, after.split(","))));
    check(
        outcome,
        lost == null ? 0 : 1,
        lost == null ? "No regression" : "No longer passing: " + lost);
  }

  @Test
  void aLostPassIsARegressionWhateverTheStatuses() throws IOException {
    List<Verdict> verdicts =
        List.of(
            new Verdict.Loads(),
            FAIL,
            new Verdict.Skipped("No CUDA."),
            new Verdict.Errored("No file.", ""));
    for (Verdict before : verdicts) {
      for (Verdict after : verdicts) {
        Results old =
            results(
                withTests(result(GOOD.axes(), before, NO_GPU, false), "com.example.app=passed"));
        Results now =
            results(
                withTests(result(GOOD.axes(), after, NO_GPU, false), "com.example.app=skipped"));
        check(
            diff(
                old.redacted(Redaction.anywhere()),
                now.redacted(Redaction.anywhere()),
                "--markdown"),
            1,
            "No longer passing: com.example.app (skipped).");
      }
    }
  }

  @Test
  void aPassThatAHangKeptFromRunningIsLost() throws IOException {
    TestCounts hung =
        TestCounts.of(List.of(new TestResult("A.a", TestResult.Outcome.FAILED, null)), true);
    Results old =
        results(withTests(result(GOOD.axes(), FAIL, NO_GPU, false), "A.a=failed", "A.b=passed"));

    check(
        diff(old, results(with(result(GOOD.axes(), FAIL, NO_GPU, false), "tests", hung))),
        1,
        "No longer passing: A.b");
    check(
        diff(old, results(result(GOOD.axes(), FAIL, NO_GPU, false))), 1, "No longer passing: A.b");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      A.a [1] x=failed                  | A.a [1] w=passed,A.a [2] x=failed |
      A.a [1] X@1f=failed               | A.a [1] X@2e=failed               |
      A.a [1] x=failed,A.a [2] y=passed | A.a [1] y=failed,A.a [2] x=passed | A.a [1] y
      A.a [1] x=failed,A.b=skipped      | A.b=failed                        | A.b
      A.a=failed                        | B.z=failed                        | B.z
      """)
  void aKnownFailureStandsOnlyForARunOfItsOwnMethod(String before, String after, String fresh)
      throws IOException {
    CellResult failing = result(GOOD.axes(), FAIL, NO_GPU, false);

    check(
        diff(
            results(withTests(failing, before.split(","))),
            results(withTests(failing, after.split(",")))),
        fresh == null ? 0 : 1,
        fresh == null ? "No regression" : "Newly failing: " + fresh);
  }

  @Test
  void aKnownFailureThatAHangKeptFromRunningStandsForNothing() throws IOException {
    CellResult failing = result(GOOD.axes(), FAIL, NO_GPU, false);
    TestCounts hung =
        TestCounts.of(List.of(new TestResult("A.a [1] w", TestResult.Outcome.FAILED, null)), true);

    check(
        diff(
            results(withTests(failing, "A.a [1] x=failed")), results(with(failing, "tests", hung))),
        1,
        "Newly failing: A.a [1] w");
  }

  @Test
  void aTestThatTheHostStoppedIsNoRegression() throws IOException {
    var stopped = result(GOOD.axes(), new Verdict.Errored("Stopped.", ""), NO_GPU, false);

    check(
        diff(results(withTests(LOADS, "A.a=passed")), results(withTests(stopped, "A.a=failed"))),
        3,
        "Could not be tested");
  }

  @Test
  void testsAreNotComparedBetweenHostsWithAndWithoutAGpu() throws IOException {
    check(
        diff(results(withTests(GOOD, "A.a=passed")), results(withTests(LOADS, "A.a=needs-gpu"))),
        3,
        "baseline ran on a GPU");
  }

  @Test
  void aBaselineWithoutNamesIsHeldAgainstTheCounts() throws IOException {
    Results old =
        results(with(LOADS, "tests", new TestCounts(2, 0, 0, 0, List.of(), List.of(), false)));
    check(
        diff(old, results(withTests(LOADS, "A.a=passed", "A.b=needs-gpu"))),
        1,
        "Fewer tests pass. Before: 2 passed. After: 1 passed, 1 needs a GPU.");
    check(diff(old, results(withTests(LOADS, "A.a=passed"))), 0, "No regression");
    check(
        diff(old, results(withTests(LOADS, "A.a=passed", "A.b=passed", "A.c=needs-gpu"))),
        0,
        "No regression");
  }

  @Test
  void aUsersNameThatOnlyTheBaselineHidesDoesNotHideARegression() throws IOException {
    Results old = results(withTests(LOADS, "dev.[hidden].A.a=passed"));
    check(diff(old, results(withTests(LOADS, "dev.ann.A.a=needs-gpu"))), 1, "Fewer tests pass.");
    check(diff(old, results(withTests(LOADS, "dev.ann.A.a=passed"))), 0, "No regression");
  }

  @Test
  void aProgramsOwnFailureIsARegressionThatBlamesNoRelease() throws IOException {
    check(
        diff(results(GOOD), results(at("12.6", Samples.ownFailure()))),
        1,
        "-> program fails (not-environment)",
        "the program fails by itself. Nothing points to CUDA");
  }

  @Test
  void aComparedVersionIsThatOfTheNamedBindingAlone() throws IOException {
    Results both =
        results(
            result(Cell.of("12.6", "jcuda", "1.0"), PASS),
            result(Cell.of("12.6", "jcuda", "2.0"), FAIL),
            result(Cell.of("12.6", "mine", "1.0"), PASS),
            result(Cell.of("12.6", "mine", "2.0"), PASS));
    check(diff(both, both, "--compare=mine:1.0=2.0"), 0, "No regression in 1 compared cell.");
    check(diff(both, both, "--compare=jcuda:1.0=2.0"), 1, "1 regression in 1 compared cell.");
    var slip = diff(both, both, "--compare=nine:1.0=2.0");
    assertThat(slip.status()).isEqualTo(2);
    assertThat(slip.err()).contains("Did you mean 'mine'?");
  }

  @Test
  void aRunReadsItsBaselineFirstAndLeavesOnlyItsOwnComparison() throws IOException {
    var printed = new PrintStream(new ByteArrayOutputStream());
    var console = new Console(InputStream.nullInputStream(), printed, printed, Map.of(), false);
    var gate = new GateOptions();
    gate.baselineFile = save("results.json", results(GOOD));
    gate.prepare();
    Results worse = results(at("12.6", FAIL));
    save("results.json", worse);
    assertThat(gate.judge(worse, folder, console)).isEqualTo(1);
    assertThat(folder.resolve("comparison.md")).content().contains("1 regression");
    assertThat(new GateOptions().judge(worse, folder, console)).isZero();
    assertThat(folder.resolve("comparison.md")).doesNotExist();
  }

  private static CellResult at(String cuda, Verdict verdict) {
    return result(cell(cuda, "12.6.0", "link"), verdict);
  }

  private static void check(Cli.Outcome outcome, int status, String... words) {
    assertThat(outcome.out()).contains(words);
    assertThat(outcome.status()).isEqualTo(status);
  }

  private Cli.Outcome diff(Results before, Results after, String... options) throws IOException {
    Stream<Object> command = Stream.of("diff", save("old.json", before), save("new.json", after));
    return new Cli().run(Stream.concat(command, Stream.of(options)).toArray());
  }

  private Path save(String name, Results results) throws IOException {
    ResultsFile.write(results, folder.resolve(name));
    return folder.resolve(name);
  }
}
