package org.envmatrix.results;

import static org.assertj.core.api.Assertions.assertThat;
import static org.envmatrix.report.Samples.cell;
import static org.envmatrix.report.Samples.result;
import static org.envmatrix.report.Samples.results;

import org.envmatrix.report.Samples;
import org.envmatrix.verdict.CellResult;
import org.envmatrix.verdict.Verdict;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RenamedWorkloadsTest {
  @ParameterizedTest
  @CsvSource({
    "tests, tests.core, REGRESSION",
    "tests.core, tests, REGRESSION",
    "tests.core, tests.core-default-test, REGRESSION",
    "apps.Sum, apps.a.Sum, REGRESSION",
    "apps.Sum, apps.Product, NO_REGRESSION",
    "tests, app, NO_REGRESSION"
  })
  void aFailureIsHeldAgainstWhatItsWorkloadWasCalled(
      String before, String after, Comparison.Conclusion conclusion) {
    CellResult same = result(cell("12.6", "12.6.0", "link"), Samples.PASS);

    var comparison =
        Comparison.of(
            results(same, result(cell("12.6", "12.6.0", before), Samples.PASS)),
            results(same, result(cell("12.6", "12.6.0", after), Samples.FAIL)),
            null);

    assertThat(comparison.conclusion()).isEqualTo(conclusion);
  }

  @ParameterizedTest
  @CsvSource({
    "A.a=passed B.b=failed C.c=failed, NO_REGRESSION",
    "A.a=failed B.b=failed C.c=failed, REGRESSION",
    "A.a=skipped B.b=failed C.c=failed, REGRESSION",
    "A.a=passed B.b=failed C.c=failed D.d=failed, REGRESSION"
  })
  void suitesThatBecomeOneKeepTheirKnownFailures(String tests, Comparison.Conclusion conclusion) {
    Results apart =
        results(
            suite("tests.a", Samples.PASS, "A.a=passed"),
            suite("tests.b", Samples.ownFailure(), "B.b=failed"),
            suite("tests.c", Samples.ownFailure(), "C.c=failed"));

    var comparison =
        Comparison.of(apart, results(suite("tests", Samples.ownFailure(), tests)), null);

    assertThat(comparison.conclusion()).isEqualTo(conclusion);
  }

  private static CellResult suite(String workload, Verdict verdict, String tests) {
    return Samples.withTests(result(cell("12.6", "12.6.0", workload), verdict), tests.split(" "));
  }
}
