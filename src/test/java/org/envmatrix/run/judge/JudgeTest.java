package org.envmatrix.run.judge;

import static org.assertj.core.api.Assertions.assertThat;

import org.envmatrix.engine.Observation;
import org.envmatrix.engine.Observation.Ending;
import org.envmatrix.verdict.Cause;
import org.envmatrix.verdict.Checked;
import org.envmatrix.verdict.Host;
import org.envmatrix.verdict.Status;
import org.envmatrix.verdict.Verdict;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What only a host with a GPU, or a broken one, prints. */
class JudgeTest {
  private static final Host GPU = new Host("embedded", "NVIDIA A100", "535.54.03");
  private static final Host NO_GPU = new Host("embedded", null, null);
  private static final String CHECKED =
      "#stage device;#cuInit 0;#gpu NVIDIA A100;#launched ;#stage verify;#checked cpu;#kernels 1";

  /** In the output, ';' ends a line and '#' starts a report of the harness. */
  private static Verdict judge(Host host, Ending ending, int status, String output) {

    var seen =
        new Observation(ending, status, output.replace(";", "\n").replace("#", "##envmatrix "), 1);
    return Runs.judge(host, Runs.builtIn(), seen).verdict();
  }

  @Test
  void onlyACheckedRunOnAGpuThatEndsWellIsAPass() {
    assertThat(judge(GPU, Ending.EXITED, 0, CHECKED)).isEqualTo(new Verdict.Pass(Checked.CPU));
    assertThat(judge(NO_GPU, Ending.EXITED, 0, CHECKED).status()).isEqualTo(Status.ERROR);
    assertThat(judge(GPU, Ending.EXITED, 139, CHECKED).cause()).isEqualTo(Cause.CRASH);
    assertThat(judge(GPU, Ending.TIMEOUT, 0, CHECKED).cause()).isEqualTo(Cause.TIMEOUT);
  }

  @ParameterizedTest
  @CsvSource({
    "0, ''",
    "0, #stage device;#cuInit 34",
    "0, #stage verify;#cuInit 0;#gpu NVIDIA A100",
    "0, " + CHECKED + ";#mapped /usr/lib/libnvrtc.so.12.6.85",
    "0, " + CHECKED + ";#toolkit 12.4",
    "1, Error: Could not create the Java Virtual Machine.",
    "137, #stage run",
    "1, #stage device;#answer 100\tcuInit",
    "1, #stage device;jcuda.CudaException: CUDA_ERROR_UNKNOWN",
    "1, #stage device;jcuda.CudaException: CUDA_ERROR_DEVICE_UNAVAILABLE",
    "1, #stage run;#answer 2\tcuMemAlloc_v2;jcuda.CudaException: CUDA_ERROR_OUT_OF_MEMORY",
    "0, #stage run;#cuInit 0;#gpu NVIDIA A100;#checked cpu",
    "0, #stage run;#cuInit 0;#gpu NVIDIA A100;#launched ;#checked cpu",
    "0, #uncounted no room;" + CHECKED,
    "1, #stage load;libcuda.so.1: cannot open shared object file",
    "1, #stage load;java.io.IOException: No space left on device"
  })
  void troubleOfOursOrTheHostsIsAnError(int status, String output) {
    assertThat(judge(GPU, Ending.EXITED, status, output).status()).isEqualTo(Status.ERROR);
  }

  @Test
  void aSymbolThatOnlyTheStubMayLackIsNoFailure() {
    String log =
        "#stage load;/tmp/libJCudaDriver-12.6.0-linux-x86_64.so: undefined symbol: cuCtxGetId";

    assertThat(judge(NO_GPU, Ending.EXITED, 1, log).status()).isEqualTo(Status.ERROR);
    assertThat(judge(GPU, Ending.EXITED, 1, log).cause()).isEqualTo(Cause.SYMBOL_MISSING);
  }

  @Test
  void ptxThatTheDriverCannotReadNamesTheDriverNeeded() {
    var verdict =
        judge(
            GPU,
            Ending.EXITED,
            1,
            "#stage module;jcuda.CudaException: CUDA_ERROR_UNSUPPORTED_PTX_VERSION");

    assertThat(verdict.cause()).isEqualTo(Cause.PTX_TOO_NEW);
    assertThat(verdict.needsDriver()).isEqualTo("555");
  }

  @Test
  void rightNumbersAreNoPassIfAKernelFaults() {
    assertThat(judge(GPU, Ending.EXITED, 0, CHECKED + ";#last-kernels 700").cause())
        .isEqualTo(Cause.CRASH);
  }

  @Test
  void aDriverWhoseVersionIsNotKnownIsNotTakenForAnOldOne() {
    var host = new Host("docker", "NVIDIA A100", "for CUDA 13.0");
    assertThat(judge(host, Ending.EXITED, 1, "#stage module;CUDA_ERROR_INVALID_PTX").cause())
        .isEqualTo(Cause.ARCH_MISMATCH);
  }

  @Test
  void wrongNumbersFailAndAreNotReused() {
    var verdict = judge(GPU, Ending.EXITED, 1, "#stage verify;#wrong-result element 0 is 0.0");

    assertThat(verdict.cause()).isEqualTo(Cause.WRONG_RESULT);
    assertThat(verdict.reusable()).isFalse();
  }
}
