package org.envmatrix.run.judge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.envmatrix.run.judge.Runs.GPU;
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
import org.envmatrix.image.local.LocalProgram;
import org.envmatrix.image.plan.Program;
import org.envmatrix.matrix.SuiteRules;
import org.envmatrix.verdict.Cause;
import org.envmatrix.verdict.CellResult;
import org.envmatrix.verdict.Host;
import org.envmatrix.verdict.Status;
import org.envmatrix.verdict.TestCounts;
import org.junit.jupiter.api.Test;

/** Suites of the classes A, B and C, whose build has fresh JVMs or settings that are left out. */
class SuiteRulesTest {
  private static final SuiteRules FRESH = new SuiteRules(1, List.of());
  private static final SuiteRules LEFT_OUT = new SuiteRules(0, List.of("suiteXmlFiles"));
  private static final String FAULT = "answer 700\tcuCtxSynchronize\tlibapp.so\ttest;";

  private final List<List<String>> launched = new ArrayList<>();

  private static Observation launching(int kernels, String test) {
    return suite("launched;" + passes(test) + "kernels " + kernels + ";");
  }

  private CellResult judge(Host host, SuiteRules rules, Observation... runs)
      throws InterruptedException {
    Program plain = Runs.usersProgram(Map.of(), true);
    var call = new Program.Call(Program.USER_MAIN, List.of(LocalProgram.SUITE, "A", "B", "C"));
    var program =
        new Program(plain.jvm(), call, plain.limits(), Map.of(), plain.user().following(rules));
    launched.clear();
    var run =
        FollowUps.after(
            runs[0],
            Runs.setting(host, program),
            next -> {
              launched.add(next.call().args().subList(1, next.call().args().size()));
              return runs[launched.size()];
            });
    return new Judge(run).result("", "", false);
  }

  @Test
  void kernelsAndTestsAreCountedAcrossJvms() throws InterruptedException {
    CellResult result = judge(GPU, FRESH, suite(passes("a")), launching(2, "b"), launching(3, "c"));

    assertThat(launched).containsExactly(List.of("B"), List.of("C"));
    assertThat(result.verdict().status()).isEqualTo(Status.PASS);
    assertThat(result.attempt().kernels()).isEqualTo(5);
    assertThat(result.attempt().tests().passed()).isEqualTo(3);
  }

  @Test
  void aJvmMayTakeSeveralClasses() throws InterruptedException {
    judge(GPU, new SuiteRules(2, List.of()), suite(passes("a")), suite(passes("c")));

    assertThat(launched).containsExactly(List.of("C"));
  }

  @Test
  void aClassMayHaveNoTestsOrProvokeAnErrorIfAnotherLaunches() throws InterruptedException {
    Observation provokes = suite("answer 218\tcuModuleLoadData\tlibapp.so\ttest;" + passes("b"));

    assertThat(judge(GPU, FRESH, suite(""), provokes, launching(1, "c")).verdict().status())
        .isEqualTo(Status.PASS);
    assertThat(judge(GPU, FRESH, suite(""), provokes, suite(passes("c"))).verdict().status())
        .isEqualTo(Status.FAIL);
    assertThat(judge(GPU, FRESH, suite(""), suite(""), suite("")).verdict().evidence())
        .contains("no tests");
  }

  @Test
  void theFailureThatPointsToCudaIsShownFromAnyJvm() throws InterruptedException {
    CellResult result =
        judge(GPU, FRESH, suite(fails("a", "")), launching(1, "b"), suite(FAULT + passes("c")));

    assertThat(result.verdict().cause()).isEqualTo(Cause.CRASH);
    assertThat(result.attempt().tests().failedNames()).containsExactly("T.a");
  }

  @Test
  void aLaterJvmGetsItsOwnFollowUps() throws InterruptedException {
    Observation refused = suite(fails("b", REFUSED) + fails("b2", ""));

    CellResult result =
        judge(NO_GPU, FRESH, suite(passes("a")), refused, suite(passes("b2")), suite(passes("c")));

    assertThat(result.verdict().status()).isEqualTo(Status.LOADS);
    assertThat(result.attempt().tests())
        .extracting(TestCounts::passed, TestCounts::needGpu, TestCounts::cutShort)
        .containsExactly(3, 1, false);
  }

  @Test
  void aHangEndsTheSuite() throws InterruptedException {
    Observation hang =
        Runs.reporting(Ending.TIMEOUT, 137, "suite started;test-started b\t0\tT#b", "");

    CellResult result = judge(GPU, FRESH, launching(1, "a"), hang);

    assertThat(result.verdict().cause()).isEqualTo(Cause.TIMEOUT);
    assertThat(result.attempt().tests().cutShort()).isTrue();
  }

  @Test
  void aSuiteWhoseLaterJvmsNeverRanDoesNotLoad() throws InterruptedException {
    Observation lingers =
        Runs.reporting(
            Ending.TIMEOUT,
            137,
            "suite started;" + fails("a", REFUSED) + "suite finished;ended ;checks-done ",
            "");

    assertThat(judge(NO_GPU, FRESH, lingers).verdict().evidence()).contains("2 of its 3 never ran");
  }

  @Test
  void onlyAFailureWithoutAFindingIsPutDownToASetting() throws InterruptedException {
    CellResult own = judge(GPU, LEFT_OUT, suite(fails("a", "")));
    String noCode = "answer 209\tcuModuleLoadData\tlibapp.so\ttest;";

    assertThat(own.verdict().status()).isEqualTo(Status.ERROR);
    assertThat(own.verdict().evidence()).contains("suiteXmlFiles", "T.a");
    assertThat(judge(GPU, LEFT_OUT, suite(fails("a", "") + fails("b", noCode))).verdict().cause())
        .isEqualTo(Cause.ARCH_MISMATCH);
    assertThat(judge(GPU, LEFT_OUT, suite(fails("a", FAULT))).verdict().cause())
        .isEqualTo(Cause.CRASH);
    assertThat(judge(GPU, LEFT_OUT, launching(1, "a")).verdict().status()).isEqualTo(Status.PASS);
  }
}
