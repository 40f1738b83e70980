package org.envmatrix.run.judge;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.envmatrix.engine.Observation;
import org.envmatrix.engine.Observation.Ending;
import org.envmatrix.image.plan.Program;
import org.envmatrix.verdict.Cause;
import org.envmatrix.verdict.CellResult;
import org.envmatrix.verdict.GpuFinding;
import org.envmatrix.verdict.LoadFinding;
import org.envmatrix.verdict.Verdict;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Verdicts on a user's program, from reports that are hard to come by in a real run. */
class ProgramEventsTest {
  private static final String STARTED = "called libcuda.so.1;";
  private static final String END = "ended;checks-done";
  private static final String ONE_PASSES =
      "suite started;test-ended a\t0;test-passed T#a;suite finished;";
  private static final String LAUNCHED = STARTED + "launched;";

  private static Verdict judge(Ending ending, int status, String reports, String printed) {
    return judge(ending, status, reports, printed, Map.of());
  }

  private static Verdict judge(
      Ending ending, int status, String reports, String printed, Map<String, String> env) {
    return Runs.judge(
            Runs.GPU,
            Runs.usersProgram(env, true),
            Runs.reporting(ending, status, reports, printed))
        .verdict();
  }

  @ParameterizedTest
  @CsvSource({
    "pass, 0, " + LAUNCHED + END + ";kernels 1",
    "pass, 0, answer 209\tcuModuleLoad;" + LAUNCHED + END + ";kernels 1",
    "skipped, 0, called libnvrtc.so.12;" + END,
    "skipped, 0, " + STARTED + END,
    "fail, 0, " + STARTED + "answer 209\tcuModuleLoad;answer 0\tcuModuleLoad;" + END,
    "skipped, 0, " + END,
    "error, 0, " + LAUNCHED + END,
    "error, 0, " + LAUNCHED + END + ";last-kernels 900;kernels 1",
    "error, 0, uncounted no room;" + STARTED + END,
    "error, 0, answer 100\tcuInit;" + END,
    "error, 1, " + STARTED,
    "error, 1, ended;" + STARTED + "checks-done",
    "error, 1, answer 2\tcuMemAlloc;" + END,
    "error, 1, answer 301\tcuModuleLoad;" + END,
    "fail, 1, " + STARTED + END,
    "fail, 1, " + STARTED + "answer 2\tcuMemAlloc;answer 0\tcuMemAlloc;" + END,
    "fail, 134, " + STARTED,
    "fail, 0, answer 35\tcudaGetDeviceCount;" + END,
    "fail, 0, " + LAUNCHED + "answer 719\tcuCtxSynchronize;" + END + ";kernels 1"
  })
  void theStatusIsTheSameWhateverIsPrinted(String expected, int status, String reports) {
    String noise =
        "##envmatrix launched \nCUDA_ERROR_OUT_OF_MEMORY\nInput/output error\nUsage: no such file\n";

    for (String printed : List.of("", noise)) {
      assertThat(judge(Ending.EXITED, status, reports, printed).status().word())
          .isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "loads, answer 34\tcuInit;died main\t0\t\tjava.io.FileNotFoundException: in.bin",
    "fail, answer 34\tcuInit;died main\t0\t\tjava.lang.NoSuchMethodError: java.nio.ByteBuffer.flip()",
    "loads, answer 35\tcudaMalloc;died main\t0\t\tjava.lang.OutOfMemoryError",
    "fail, " + STARTED + "died worker\t0\t\tapp.Wrong;answer 34\tcuInit",
    "fail, "
        + STARTED
        + "answer 34\tcudaMalloc\tlibonnxruntime_providers_cuda.so;died main\t0\t\tapp.Wrong",
    "skipped, answer 6\tnvrtcCompileProgram;answer 34\tcuInit",
    "loads, answer 6\tnvrtcCompileProgram;answer 0\tnvrtcCompileProgram;answer 34\tcuInit"
  })
  void withoutAGpuOnlyWhatComesBeforeARefusalCounts(String expected, String reports) {
    Observation seen = Runs.reporting(Ending.EXITED, 1, reports + ";" + END, "");

    assertThat(
            Runs.judge(Runs.NO_GPU, Runs.usersProgram(Map.of(), true), seen)
                .verdict()
                .status()
                .word())
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "pass, first-call cudaRuntimeGetVersion;",
    "skipped, ''",
    "fail, " + STARTED + "answer 1\tcuMemcpyHtoD;",
    "skipped, " + STARTED + "answer 222\tcuModuleLoad;answer 0\tcuModuleLoad;",
    "pass, " + STARTED + "answer 101\tcudaSetDevice;" + ONE_PASSES,
    "fail, " + STARTED + "answer 35\tcudaSetDevice;" + ONE_PASSES
  })
  void aWorkloadWithoutKernelsHasToUseCudaWithoutAnError(String expected, String reports) {
    Observation seen = Runs.reporting(Ending.EXITED, 0, reports + END, "");

    assertThat(
            Runs.judge(Runs.GPU, Runs.usersProgram(Map.of(), false), seen)
                .verdict()
                .status()
                .word())
        .isEqualTo(expected);
  }

  @Test
  void aBusyGpuFailsNoTestAndARefusalFailsASuiteThatThenSkipsItsTests() {
    String test =
        "suite started;test-started a\t0\tT#a;test-ended a\t0;test-%s T#a\t0\t\tapp.NoGpu;suite finished;";

    assertThat(
            judge(Ending.EXITED, 0, "answer 46\tcuCtxCreate;" + test.formatted("failed") + END, ""))
        .isInstanceOf(Verdict.Errored.class);
    assertThat(
            judge(
                    Ending.EXITED,
                    0,
                    "answer 222\tcuModuleLoad;" + test.formatted("aborted") + END,
                    "")
                .cause()
                .word())
        .isEqualTo("ptx-too-new");
  }

  @Test
  void aHintThatAProgramPrintsNamesNoCause() {
    String hint = "If you see CUDA_ERROR_NO_BINARY_FOR_GPU, rebuild.\n";

    assertThat(judge(Ending.EXITED, 1, STARTED + END, hint).cause().word()).isEqualTo("unknown");
  }

  @Test
  void aValueIsHiddenInTheProgramsWordsAndNotInOurs() {
    String refused =
        "called libnvrtc.so.12;refused libJNvrtc-12.6.0-linux-x86_64.so\t\tlibnvrtc.so.11.2\tlibnvrtc.so.11.2\t;";
    Program program =
        Runs.usersProgram(Map.of("CUDA", "12.6", "BACKEND", "JCuda", "WORD", "called"), true);

    CellResult result =
        Runs.judge(
            Runs.GPU,
            program,
            Runs.reporting(Ending.EXITED, 0, refused + END, "JCuda 12.6 it is\n"));

    assertThat(result.verdict().toString()).contains("JCuda", "12.6").doesNotContain("[hidden]");
    assertThat(result.log()).contains("[hidden] [hidden] it is", "called libnvrtc.so.12");
  }

  /** The reports are those of ONNX Runtime 1.23.2. */
  @Test
  void aDamagedModelAndAnAbsentTensorRtAreNoFailures() {
    String died = "died main\t0\t\tai.onnxruntime.OrtException: Error code - ";
    String noModel = "ORT_INVALID_PROTOBUF - message: Protobuf parsing failed.;";
    String noTensorRt =
        "refused libonnxruntime_providers_tensorrt.so\tlibonnxruntime.so"
            + "\tlibcublas.so.12,libnvinfer.so.10\tlibnvinfer.so.10\t;"
            + (died + "ORT_FAIL - message: Failed to load shared library;");

    assertThat(judge(Ending.EXITED, 1, STARTED + died + noModel + END, ""))
        .isInstanceOf(Verdict.Errored.class);
    assertThat(judge(Ending.EXITED, 1, noTensorRt + END, "").evidence())
        .isEqualTo("The program needs libnvinfer.so.10, which the cell lacks.");
  }

  /** The reports are those of a program that opens OpenCL through Java's foreign function API. */
  @Test
  void aFailureForWantOfALibraryThatIsNotCudasIsNoVerdict() {
    String refused = "refused OpenCL\tlibjvm.so\t\tOpenCL\t;";
    String died = "died main\t0\t\tjava.lang.";
    String asserts = died + "AssertionError: wrong;" + END;
    String says = died + "IllegalArgumentException: Cannot open library: OpenCL;" + END;

    assertThat(judge(Ending.EXITED, 1, STARTED + refused + asserts, "").evidence())
        .isEqualTo("The program failed after it had asked for OpenCL, which the cell lacks.");
    assertThat(judge(Ending.EXITED, 1, refused + STARTED + says, "").evidence())
        .isEqualTo("The program needs OpenCL, which the cell lacks.");
    assertThat(judge(Ending.EXITED, 1, refused + STARTED + asserts, "").cause())
        .isEqualTo(Cause.NOT_ENVIRONMENT);
    assertThat(judge(Ending.EXITED, 1, STARTED + refused + "launched;" + asserts, "").cause())
        .isEqualTo(Cause.NOT_ENVIRONMENT);
  }

  @Test
  void aLibraryThatTheLoaderRefusedIsAFindingWithoutAnyMessage() {
    String refused = "refused libapp.so\tlibjava.so\tlibnvrtc.so.11.2\tlibnvrtc.so.11.2\t;";

    Verdict verdict = judge(Ending.EXITED, 0, refused + END, "");

    assertThat(verdict.cause()).isEqualTo(Cause.LIBRARY_VERSION_MISMATCH);
    assertThat(verdict.findings())
        .containsExactly(new LoadFinding.MissingLibrary("libnvrtc.so.11.2", List.of("libapp.so")));
    assertThat(verdict.evidence()).isEqualTo("libnvrtc.so.11.2 is not found (needed by libapp.so)");
    assertThat(judge(Ending.EXITED, 0, refused.replace("nvrtc.so.11.2", "cuda.so.1") + END, ""))
        .isInstanceOf(Verdict.Errored.class);
  }

  @ParameterizedTest
  @CsvSource({
    "/tmp/libacme-unreleased.so, UnsatisfiedLinkError: /tmp/libacme-unreleased.so: undefined symbol: nvrtcGone",
    "/tmp/acme.so, UnsatisfiedLinkError: /tmp/acme.so: undefined symbol: nvrtcGone",
    "jcuda/acme/Thing, NoClassDefFoundError: jcuda/acme/Thing"
  })
  void noFindingHasAPieceOfAVariablesValue(String value, String error) {
    String died = "died main\t0\t\tjava.lang." + error + ";";

    Verdict verdict = judge(Ending.EXITED, 1, STARTED + died + END, "", Map.of("PLUGIN", value));

    assertThat(verdict.findings()).isNotEmpty();
    assertThat(verdict.toString()).contains("[hidden]").doesNotContain("acme");
  }

  @Test
  void aRefusedNativeIsNotNamedIfAVariableHasItsPath() {
    String refused = "refused libacme-unreleased.so\t\tlibnvrtc.so.11.2\tlibnvrtc.so.11.2\t;";
    Map<String, String> env = Map.of("PLUGIN", "/tmp/libacme-unreleased.so");

    assertThat(judge(Ending.EXITED, 0, refused + END, "", env).toString())
        .contains("libnvrtc.so.11.2")
        .doesNotContain("acme");
  }

  @Test
  void aNameThatTheCellAlsoSaysByItselfStaysInAFinding() {
    String died =
        "unusable app.Main\t0\t\tjava.lang.UnsatisfiedLinkError: libnvrtc.so.11.2: cannot open shared object file;";

    Verdict verdict =
        judge(Ending.EXITED, 1, died + END, "", Map.of("HINT", "/opt/libnvrtc.so.11.2"));

    assertThat(verdict.findings().get(0).files()).containsExactly("libnvrtc.so.11.2");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "libcublas.so.12: cannot open shared object file",
        "dlopen failed for libcublas.so.12"
      })
  void aLibraryThatTheWorkloadLeftOutIsAnErrorInAnyWords(String message) {
    Verdict verdict =
        judge(
            Ending.EXITED, 1, STARTED + "died main\t0\t\tapp.Failure: " + message + ";" + END, "");

    assertThat(verdict).isInstanceOf(Verdict.Errored.class);
    assertThat(verdict.remedy()).startsWith("Add cublas to the libraries");
  }

  @Test
  void aKernelThatFailedUnnoticedIsAFinding() {
    assertThat(judge(Ending.EXITED, 0, STARTED + "last-kernels 719;" + END, "").findings())
        .containsExactly(new GpuFinding.KernelFault("CUDA_ERROR_LAUNCH_FAILED", ""));
  }

  @Test
  void aSignalAfterTheShutdownHooksIsStillACrashOrAKill() {
    assertThat(judge(Ending.EXITED, 139, STARTED + END, "").cause().word()).isEqualTo("crash");
    assertThat(judge(Ending.EXITED, 137, STARTED + END, "")).isInstanceOf(Verdict.Errored.class);
  }

  @Test
  void aKillAtTheDefaultMemoryLimitNamesTheKey() {
    assertThat(judge(Ending.OUT_OF_MEMORY, 137, STARTED, ""))
        .isInstanceOfSatisfying(
            Verdict.Errored.class, error -> assertThat(error.remedy()).contains("'memory'"));
  }
}
