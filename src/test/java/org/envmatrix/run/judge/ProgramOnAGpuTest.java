package org.envmatrix.run.judge;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.envmatrix.TestImages;
import org.envmatrix.binding.Bindings;
import org.envmatrix.engine.Limits;
import org.envmatrix.engine.Observation;
import org.envmatrix.engine.Observation.Ending;
import org.envmatrix.image.assembly.Build;
import org.envmatrix.image.oci.Image;
import org.envmatrix.image.plan.Jvm;
import org.envmatrix.image.plan.Program;
import org.envmatrix.image.plan.UserCode;
import org.envmatrix.matrix.Cell;
import org.envmatrix.matrix.OwnLimits;
import org.envmatrix.run.judge.evidence.CellRun;
import org.envmatrix.verdict.Cause;
import org.envmatrix.verdict.GpuFinding;
import org.envmatrix.verdict.Host;
import org.envmatrix.verdict.LoadFinding;
import org.envmatrix.verdict.Verdict;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Verdicts that need a GPU. The reports have the form that an H100 with driver 580 gave. */
class ProgramOnAGpuTest {
  private static final String STARTED = "called libcuda.so.1;driver gpu;";
  private static final String END = "ended;checks-done";
  private static final String ERROR = "driver-error Returning ";

  private static Verdict judge(Ending ending, int status, String reports, String printed) {
    return judge(ending, status, reports, printed, Map.of());
  }

  private static Verdict judge(
      Ending ending, int status, String reports, String printed, Map<String, String> env) {
    var user = UserCode.of(Bindings.shipped().get("jcuda"), List.of(), List.of(), List.of(), env);
    var jvm = new Jvm(List.of(), List.of(), List.of(), env, false);
    var program = new Program(jvm, new Program.Call("", List.of()), OwnLimits.NONE, Map.of(), user);
    var output = new StringBuilder("##envmatrix mark 5eed\n" + printed);
    for (String report : ("stage run;" + reports).split(";")) {
      output.append("[5eed] ##envmatrix ").append(report).append(" \n");
    }
    var run =
        new CellRun(
            TestImages.cache(),
            Cell.of("12.6", "jcuda", "12.6.0"),
            new Build(new Image(List.of()), program),
            new Host("embedded", "NVIDIA H100 80GB HBM3", "580.178.04"),
            Limits.DEFAULT,
            new Observation(ending, status, output.toString(), 1));
    return new Judge(run).verdict();
  }

  @ParameterizedTest
  @CsvSource({
    "pass, 0, " + STARTED + "last-kernels 0;" + END,
    "pass, 0, " + STARTED + ERROR + "209 (CUDA_ERROR_NO_BINARY_FOR_GPU) from cuModuleLoad;" + END,
    "loads, 0, called libnvrtc.so.12;" + END,
    "skipped, 0, " + END,
    "skipped, 0, ended;called libcuda.so.1;driver gpu;checks-done",
    "error, 0, called libcuda.so.1;" + ERROR + "100 (CUDA_ERROR_NO_DEVICE) from cuInit;" + END,
    "error, 0, " + STARTED,
    "error, 1, " + STARTED + ERROR + "2 (CUDA_ERROR_OUT_OF_MEMORY) from cuMemAlloc;" + END,
    "fail, 1, " + STARTED + END,
    "fail, 134, " + STARTED,
    "fail, 0, " + STARTED + "last-kernels 719;" + END,
    "fail, 0, " + STARTED + "last-kernels CUDA_ERROR_ILLEGAL_ADDRESS;" + END,
    "fail, 0, " + STARTED + ERROR + "719 (CUDA_ERROR_LAUNCH_FAILED) from cuCtxSynchronize;" + END,
    "fail, 0, "
        + (STARTED + ERROR + "222 (CUDA_ERROR_UNSUPPORTED_PTX_VERSION) from cuModuleLoadData;")
        + (ERROR + "400 (CUDA_ERROR_INVALID_HANDLE) from cuLaunchKernel;" + END)
  })
  void theStatusIsTheSameWhateverIsPrinted(String expected, int status, String reports) {
    String noise = "##envmatrix driver gpu\nCUDA_ERROR_OUT_OF_MEMORY\nInput/output error\n";

    for (String printed : List.of("", noise)) {
      assertThat(judge(Ending.EXITED, status, reports, printed).status().word())
          .isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "error, Usage: App SIZE|  SIZE is a number",
    "error, java.io.FileNotFoundException: in.bin (No such file or directory)|  at App.main",
    "fail, Usage: App [SIZE]|Test FAILED",
    "fail, Settings file not found|Mismatch at 3"
  })
  void aProgramThatGivesUpOnItsInputHasNotFailed(String expected, String printed) {
    Verdict verdict = judge(Ending.EXITED, 1, STARTED + END, printed.replace('|', '\n') + "\n");

    assertThat(verdict.status().word()).isEqualTo(expected);
  }

  /** The reports are those of ONNX Runtime 1.23.2. */
  @Test
  void aDamagedModelAndAnAbsentTensorRtAreNoFailures() {
    String died = "died main\t\tai.onnxruntime.OrtException: Error code - ";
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
    String died = "died main\t\tjava.lang." + error + ";";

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
        "unusable app.Main\t\tjava.lang.UnsatisfiedLinkError: libnvrtc.so.11.2: cannot open shared object file;";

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
        judge(Ending.EXITED, 1, STARTED + "died main\t\tapp.Failure: " + message + ";" + END, "");

    assertThat(verdict).isInstanceOf(Verdict.Errored.class);
    assertThat(verdict.remedy()).startsWith("Add cublas to the libraries");
  }

  @Test
  void aKernelThatFailedUnnoticedIsAFinding() {
    assertThat(judge(Ending.EXITED, 0, STARTED + "last-kernels 719;" + END, "").findings())
        .containsExactly(new GpuFinding.KernelFault("719", ""));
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
