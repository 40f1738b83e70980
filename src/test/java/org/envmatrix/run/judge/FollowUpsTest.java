package org.envmatrix.run.judge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.envmatrix.run.judge.Runs.END;
import static org.envmatrix.run.judge.Runs.NO_GPU;
import static org.envmatrix.run.judge.Runs.REFUSED;
import static org.envmatrix.run.judge.Runs.fails;
import static org.envmatrix.run.judge.Runs.passes;
import static org.envmatrix.run.judge.Runs.suite;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.envmatrix.engine.Observation;
import org.envmatrix.engine.Observation.Ending;
import org.envmatrix.verdict.Cause;
import org.envmatrix.verdict.CellResult;
import org.envmatrix.verdict.Status;
import org.envmatrix.verdict.Verdict;
import org.junit.jupiter.api.Test;

/** Which further runs a cell gets without a GPU, and what they decide. */
class FollowUpsTest {
  private final List<String> launched = new ArrayList<>();

  private CellResult judge(Observation first, Observation next) throws InterruptedException {
    var run =
        FollowUps.after(
            first,
            Runs.setting(NO_GPU, Runs.usersProgram(Map.of(), true)),
            program -> {
              launched.add(program.environment().get("ENVMATRIX_ONLY_TEST"));
              return next;
            });
    return new Judge(run).result("", "", false);
  }

  @Test
  void aTestThatWasRefusedItselfOrFailedFirstRunsOnce() throws InterruptedException {
    CellResult result =
        judge(suite(fails("a", "") + fails("b", REFUSED) + fails("c", REFUSED)), null);

    assertThat(launched).isEmpty();
    assertThat(result.attempt().tests().failedNames()).containsExactly("T.a");
    assertThat(result.attempt().tests().needGpu()).isEqualTo(2);
  }

  @Test
  void aTestThatFailsAfterAnothersRefusalIsJudgedByItsOwnRun() throws InterruptedException {
    Observation first = suite(fails("a", REFUSED) + fails("b", ""));

    assertThat(judge(first, suite(fails("b", ""))).verdict().cause())
        .isEqualTo(Cause.NOT_ENVIRONMENT);
    assertThat(launched).containsExactly("b");
    assertThat(judge(first, suite(REFUSED + fails("b", ""))).attempt().tests().needGpu())
        .isEqualTo(2);
    assertThat(judge(first, suite(passes("b"))).attempt().tests().passed()).isOne();
    assertThat(judge(first, suite(passes("b"))).verdict().status()).isEqualTo(Status.LOADS);
    assertThat(judge(first, suite("")).verdict().evidence())
        .contains("T.b", "could not be run alone");
  }

  @Test
  void aRefusalInAnotherThreadIsNotTheTestsOwn() throws InterruptedException {
    Observation first = suite(fails("a", "answer 34\tcuInit\tlibapp.so;"));

    assertThat(judge(first, suite(fails("a", ""))).verdict().status()).isEqualTo(Status.FAIL);
  }

  @Test
  void aRunOfAnotherCaseSettlesNothing() throws InterruptedException {
    Observation first = suite(fails("a", REFUSED) + fails("b", "").replace("T#b", "T#b [1] x@1f"));

    assertThat(judge(first, suite(passes("b").replace("T#b", "T#b [1] x@2e"))).verdict().status())
        .isEqualTo(Status.LOADS);
    assertThat(judge(first, suite(passes("b").replace("T#b", "T#b [1] y@2e"))).verdict().status())
        .isEqualTo(Status.ERROR);
    assertThat(judge(first, suite(fails("b", REFUSED) + fails("b", ""))).verdict().status())
        .isEqualTo(Status.ERROR);
  }

  @Test
  void aRefusalWhileTwoTestsRunIsNeithersOwn() throws InterruptedException {
    String both =
        "test-started a\t0\tT#a;" + fails("b", REFUSED) + "test-ended a\t0;test-passed T#a;";

    assertThat(judge(suite(both), suite(fails("b", ""))).verdict().status()).isEqualTo(Status.FAIL);
  }

  @Test
  void aProgramThatCrashesAfterARefusalLoadsOnlyIfItsLibrariesDo() throws InterruptedException {
    Observation crash = Runs.reporting(Ending.EXITED, 134, REFUSED, "");
    String unusable =
        "unusable jcuda.nvrtc.JNvrtc\t0\t\tjava.lang.UnsatisfiedLinkError: libnvrtc.so.11.2: cannot open shared object file;";

    assertThat(judge(crash, Runs.reporting(Ending.EXITED, 0, END, "")).verdict())
        .isEqualTo(new Verdict.Loads("a crash"));
    assertThat(judge(crash, Runs.reporting(Ending.EXITED, 0, unusable + END, "")).verdict().cause())
        .isEqualTo(Cause.LIBRARY_VERSION_MISMATCH);
    assertThat(judge(crash, crash).verdict().status()).isEqualTo(Status.ERROR);
  }
}
