package org.envmatrix.report.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.envmatrix.report.Samples.FAIL;
import static org.envmatrix.report.Samples.PASS;
import static org.envmatrix.report.Samples.cell;
import static org.envmatrix.report.Samples.ownFailure;
import static org.envmatrix.report.Samples.result;
import static org.envmatrix.report.Samples.results;

import java.util.List;
import org.envmatrix.compat.Remedy;
import org.envmatrix.matrix.Axis;
import org.envmatrix.matrix.Cell;
import org.envmatrix.report.Samples;
import org.envmatrix.report.format.Badge;
import org.envmatrix.report.square.ResultWords;
import org.envmatrix.results.Results;
import org.envmatrix.verdict.Cause;
import org.envmatrix.verdict.CellResult;
import org.envmatrix.verdict.Confidence;
import org.envmatrix.verdict.LoadFinding;
import org.envmatrix.verdict.Stage;
import org.envmatrix.verdict.Verdict;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SummariesTest {
  @Test
  void theyClaimOnlyWhatEveryWorkloadAndHostAgreesOn() {
    assertThat(sentences(Samples.everyKind()))
        .containsExactly(
            "JCuda 12.6.0 works with CUDA 12.0 and 12.4.",
            "JCuda 12.6.0 mapped no library of CUDA 11.2, so nothing is proved about that pairing.",
            "JCuda 12.6.0 needs driver 580 with CUDA 13.0.",
            "With CUDA 12.6, JCuda 12.6.0 depends on the host: vector-add passes on NVIDIA H100,"
                + " driver 570.1 (docker engine) but fails on Tesla T4, driver 535.2 (kubernetes"
                + " engine, pool old) (needs driver 580).",
            "JCuda 11.8.0 works with CUDA 12.0; it could not be tested with link.",
            "JCuda 11.8.0 loads with CUDA 11.8, which no GPU has confirmed; there was nothing to"
                + " test with curand.",
            "JCuda 11.8.0 had nothing to test with CUDA 12.4.",
            "With CUDA 11.2, JCuda 11.8.0 passes with vector-add but fails with link (undefined"
                + " symbol: nvrtcGetNVVM).",
            "JCuda 10.2.0 fails with every CUDA that was tried.");
  }

  @Test
  void anExceptionNamesTheAxisThatMakesTheDifference() {
    Results results =
        results(
            result(cell("11.8", "11.6.1", "link"), PASS),
            result(cell("11.8", "11.6.1", "vector-add"), PASS),
            result(
                Cell.of("11.8", "jcuda", "11.6.1")
                    .with(Axis.WORKLOAD, "link")
                    .with(Axis.BASE, "glibc-2.17"),
                FAIL));
    assertThat(sentences(results).get(0))
        .contains("passes with base glibc-2.34 but fails with base glibc-2.17");
  }

  @Test
  void aPassComesFirstAndThenWhatItLeavesOpen() {
    Results results =
        results(
            result(cell("12.6", "12.6.0", "link"), PASS),
            result(
                cell("12.6", "12.6.0", "vector-add"), new Verdict.Loads(), Samples.NO_GPU, false));
    assertThat(sentences(results))
        .containsExactly(
            "JCuda 12.6.0 works with CUDA 12.6; it passed with link, and only loaded with vector-add.");
    assertThat(Badge.render(new Tables(results))).contains("1 of 1 pair works");
  }

  @Test
  void faultsAndExtraHostsDoNotSwellTheCounts() {
    assertThat(new Summary(Samples.everyKind()).counts())
        .isEqualTo(
            "17 cells: 7 pass, 1 loads, 4 fail (1 for want of a newer driver), 1 on which hosts"
                + " disagree, 2 skipped, 1 error, 1 broken on purpose.");
    assertThat(Badge.render(new Tables(Samples.everyKind())))
        .contains("3 of 11 pairs work, 2 more in part");
  }

  @Test
  void aRangeOfCudaReleasesHasNoUntriedOneInIt() {
    List<String> all =
        List.of(
            "11.8", "12.0", "12.1", "12.2", "12.3", "12.4", "12.5", "12.6", "12.8", "12.9", "13.0");
    assertThat(
            ShortAnswer.lines(new Tables(Samples.product(all, List.of("12.6.0"), List.of("app")))))
        .containsExactly("Loads on CUDA 12.0 to 12.9; fails on 11.8 and 13.0.");
    List<String> some = List.of("12.0", "12.6", "12.9");
    assertThat(
            ShortAnswer.lines(new Tables(Samples.product(some, List.of("12.6.0"), List.of("app")))))
        .containsExactly("Loads on CUDA 12.0, 12.6 and 12.9.");
  }

  @Test
  void theShortAnswerSaysWorksOnlyOfAPass() {
    Results results =
        results(
            result(cell("11.8", "12.6.0", "app"), FAIL),
            result(cell("12.0", "12.6.0", "app"), new Verdict.Loads(), Samples.NO_GPU, false),
            result(cell("12.6", "12.6.0", "app"), PASS));
    assertThat(ShortAnswer.lines(new Tables(results)))
        .containsExactly("Works on CUDA 12.6; loads on 12.0; fails on 11.8.");
  }

  @Test
  void aCudnnThatMakesTheDifferenceIsNamed() {
    Cell convolution = Cell.of("12.6", "onnxruntime", "1.20.0").with(Axis.WORKLOAD, "conv");
    Results results =
        results(
            result(convolution.with(Axis.CUDNN, "8"), FAIL),
            result(convolution.with(Axis.CUDNN, "9"), PASS));
    assertThat(ShortAnswer.lines(new Tables(results)))
        .containsExactly("Works only with cuDNN 9 on CUDA 12.6.");
    assertThat(sentences(results).get(0))
        .startsWith(
            "With CUDA 12.6, ONNX Runtime 1.20.0 passes with cuDNN 9 but fails with cuDNN 8");
  }

  @Test
  void aJavaThatOnlyLoadedOrWasNotTestedIsNeitherSaidToWorkNorRuledOut() {
    Cell app = cell("12.6", "12.6.0", "app");
    for (Verdict open : List.of(new Verdict.Loads(), new Verdict.Errored("Disk full.", ""))) {
      Results results =
          results(
              result(app.with(Axis.JAVA, "8"), FAIL),
              result(app, PASS),
              result(app.with(Axis.JAVA, "21"), open, Samples.NO_GPU, false));
      assertThat(ShortAnswer.lines(new Tables(results)))
          .containsExactly("Works in part on CUDA 12.6.");
    }
  }

  @Test
  void aProgramThatFailsByItselfEverywhereBlamesNothing() {
    Results results =
        results(
            result(cell("12.0", "12.6.0", "app"), ownFailure()),
            result(cell("12.6", "12.6.0", "app"), ownFailure()));
    assertThat(ShortAnswer.lines(new Tables(results)))
        .containsExactly("The program fails by itself, which leaves CUDA 12.0 and 12.6 unproved.");
    assertThat(sentences(results))
        .containsExactly(
            "JCuda 12.6.0 remains unproved with CUDA 12.0 and 12.6, since the program fails by itself.");
    assertThat(Badge.render(new Tables(results))).contains(">the program fails by itself<");
    assertThat(new Summary(results).counts())
        .isEqualTo("2 cells: 0 pass, 2 fail (2 where the program fails by itself).");
  }

  @Test
  void aProgramsOwnFailureStandsApartFromAPassAndAnIncompatibility() {
    Results results =
        results(
            result(cell("11.8", "12.6.0", "app"), ownFailure()),
            result(cell("11.8", "12.6.0", "link"), FAIL),
            result(cell("12.0", "12.6.0", "app"), PASS),
            result(cell("12.6", "12.6.0", "app"), ownFailure()),
            result(cell("12.6", "12.0.0", "app"), ownFailure()));
    assertThat(ShortAnswer.lines(new Tables(results)))
        .containsExactly(
            "The program fails by itself, which leaves JCuda 12.0.0 with CUDA 12.6 unproved.",
            "JCuda 12.6.0 works on CUDA 12.0; fails on 11.8. The program fails by itself, which leaves CUDA 12.6 unproved.");
    assertThat(Badge.render(new Tables(results)))
        .contains("1 of 4 pairs works; the program fails by itself on 2");
  }

  @Test
  void aJavaIsNotBlamedForAProgramsOwnFailure() {
    Cell app = cell("12.6", "12.6.0", "app");
    CellResult own = result(app.with(Axis.JAVA, "21"), ownFailure());
    Results results = results(result(app, PASS), own);
    assertThat(ShortAnswer.lines(new Tables(results)))
        .containsExactly("Works, except where the program fails by itself, on CUDA 12.6.");
    assertThat(sentences(results))
        .containsExactly(
            "With CUDA 12.6, JCuda 12.6.0 passes with Java 17; in 1 cell, app fails by itself (expected 3).");
    Results three = results(result(app, PASS), own, result(app.with(Axis.JAVA, "8"), FAIL));
    assertThat(ShortAnswer.lines(new Tables(three))).containsExactly("Works in part on CUDA 12.6.");
    assertThat(sentences(three).get(0)).contains("but fails with Java 8 (", "app fails by itself");
  }

  @ParameterizedTest
  @CsvSource({
    "libcublasLt.so.11, needs cublasLt 11",
    "libnvrtc.so.11.2, needs nvrtc 11.2",
    "libcudart.so.12, needs cudart 12",
    "libcuda.so.1, driver missing",
    "libnvidia-ml.so.1, driver missing",
    "libz.so.1, library missing"
  })
  void onlyALibraryOfTheToolkitIsNamedAsWhatASquareNeeds(String library, String words) {
    Cause cause = words.startsWith("driver") ? Cause.DRIVER_MISSING : Cause.LIBRARY_MISSING;
    var finding =
        Remedy.step("")
            .curing(new LoadFinding.MissingLibrary(library, List.of()), cause, Confidence.PROVEN);
    assertThat(
            ResultWords.whyItFails(
                result(cell("12.6", "12.6.0", "app"), new Verdict.Fail(Stage.LOAD, finding))))
        .isEqualTo(words);
  }

  private static List<String> sentences(Results results) {
    return VersionSummary.of(new Tables(results).grids().get(0)).stream()
        .flatMap(findings -> findings.sentences().stream())
        .toList();
  }
}
