package org.envmatrix.run.judge;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.envmatrix.engine.Observation.Ending;
import org.envmatrix.verdict.Cause;
import org.envmatrix.verdict.Status;
import org.envmatrix.verdict.Verdict;
import org.junit.jupiter.api.Test;

/** Programs on a GPU that have waited before their time limit. */
class WaitingTest {
  private static final String WAITS = "waiting 8080\tApp.main;";

  private static Verdict atTheLimit(String reports) throws InterruptedException {
    var run =
        FollowUps.after(
            Runs.reporting(Ending.TIMEOUT, 137, reports, ""),
            Runs.setting(Runs.GPU, Runs.usersProgram(Map.of(), true)),
            loading -> Runs.reporting(Ending.EXITED, 0, Runs.END, ""));
    return new Judge(run).result("", "", false).verdict();
  }

  @Test
  void aServerThatHasWarmedUpIsNoFailure() throws InterruptedException {
    Verdict verdict = atTheLimit("launched;" + WAITS);

    assertThat(verdict.status()).isEqualTo(Status.ERROR);
    assertThat(verdict.evidence()).contains("port 8080", "App.main");
  }

  @Test
  void oneThatWentOnToWorkOrToExitHasHung() throws InterruptedException {
    assertThat(atTheLimit(WAITS + "working").cause()).isEqualTo(Cause.TIMEOUT);
    assertThat(atTheLimit(WAITS + Runs.END).cause()).isEqualTo(Cause.TIMEOUT);
  }

  @Test
  void waitingDoesNotHideThatTheGpuRefusedItsCode() throws InterruptedException {
    assertThat(atTheLimit("answer 209\tcuModuleLoadData\tlibapp.so;" + WAITS).cause())
        .isEqualTo(Cause.ARCH_MISMATCH);
  }
}
