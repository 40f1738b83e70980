package org.envmatrix.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.file.PathUtils;
import org.envmatrix.verdict.Cause;
import org.envmatrix.verdict.CellResult;
import org.envmatrix.verdict.Status;
import org.envmatrix.verdict.TestCounts;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** JUnit suites as workloads. */
class SuiteInCellTest {
  @TempDir static Path folder;
  private static Workspace user;

  @BeforeAll
  static void run() throws IOException {
    user = new Workspace(folder);
    PathUtils.copyDirectory(ProgramVerdictTest.PROGRAMS.resolve("suites"), folder.resolve("src"));
    String matrix =
        """
        matrix:
          cuda: 12.6
          jcuda: 12.6.0
          workload: [good, wrong, by-main, exits, hangs, empty, unmatched, hidden, gpu-first, cpu-first, gathered, remembers, tear-down, enclosing, and-inside, abstract, only-inside, stray, awaited]
          include: [{cuda: 12.6, jcuda: 12.6.0, workload: good, java: 8}]
        workloads:
          good: {source: src, tests: [MixedTest, "Old*"]}
          wrong: {source: src, tests: WrongTest}
          by-main: {source: src, main: org.junit.runner.JUnitCore, args: WrongTest}
          exits: {source: src, tests: ExitsTest}
          hangs: {source: src, tests: HangsTest, timeout: 6s}
          empty: {source: src, tests: EmptyTest}
          unmatched: {source: src, tests: "**.Absent*"}
          hidden: {source: src, tests: HiddenTest}
          gpu-first: {source: src, tests: OrderTest, jvmArgs: "-Dorder=gpu,cpu"}
          cpu-first: {source: src, tests: OrderTest, jvmArgs: "-Dorder=cpu,gpu"}
          gathered: {source: src, tests: GatheredTest}
          tear-down: {source: src, tests: "TearDownTest*"}
          enclosing: {source: src, tests: EnclosingTest}
          and-inside: {source: src, tests: "EnclosingTest*"}
          abstract: {source: src, tests: "AbstractTest*"}
          only-inside: {source: src, tests: "*FailingTest"}
          remembers: {source: src, tests: RemembersTest}
          stray: {source: src, tests: StrayThreadTest}
          awaited: {source: src, tests: StrayThreadTest, jvmArgs: -Dwaits=true, timeout: 6s}
        """;
    user.run(user.matrix(matrix), "--rerun");
  }

  @ParameterizedTest
  @ValueSource(strings = {"java-8", "java-17"})
  void testsThatOnlyLackAGpuAreCountedApart(String java) throws IOException {
    var cell = user.cell("good", java);

    assertThat(cell.verdict().status()).as(cell.log()).isEqualTo(Status.LOADS);
    assertThat(counts(cell)).containsExactly(3, 0, 4, 1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"wrong", "by-main"})
  void aFailedAssertionFailsThoughAnotherTestMetTheStub(String workload) throws IOException {
    var cell = user.cell(workload);

    assertThat(cell.verdict().cause()).isEqualTo(Cause.NOT_ENVIRONMENT);
    assertThat(cell.verdict().evidence()).contains("WrongTest.thenMiscounts", "expected:<3>");
    assertThat(counts(cell)).containsExactly(0, 1, 1, 0);
    assertThat(cell.attempt().tests().failedNames()).containsExactly("WrongTest.thenMiscounts");
  }

  @Test
  void aThreadWhoseDeathFailsNoTestIsNoVerdict() throws IOException {
    var verdict = user.verdict("stray");

    assertThat(verdict.status()).isEqualTo(Status.ERROR);
    assertThat(verdict.evidence()).contains("fails no test", "meant to die");
    assertThat(user.verdict("awaited").cause()).isEqualTo(Cause.TIMEOUT);
  }

  @Test
  void afterARefusalInTheSetUpNothingIsKnownOfAnyTest() throws IOException {
    assertThat(counts(user.cell("hidden"))).containsExactly(0, 0, 2, 0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"gpu-first", "cpu-first", "gathered"})
  void theOrderOfTheTestsChangesNothing(String workload) throws IOException {
    TestCounts tests = user.cell(workload).attempt().tests();

    assertThat(tests.failedNames()).singleElement().asString().endsWith("cpu");
    assertThat(tests.needGpu()).isOne();
  }

  @Test
  void aRefusalThatAClassRemembersExcusesEachTestThatUsesIt() throws IOException {
    assertThat(counts(user.cell("remembers"))).containsExactly(1, 0, 4, 0);
  }

  @Test
  void aRefusalInTheTearDownExcusesNoEarlierFailure() throws IOException {
    assertThat(user.cell("tear-down").attempt().tests().failedNames())
        .containsExactly("TearDownTest$Inside.cpu");
  }

  @Test
  void theBindingThrowsInEnclosedClassesToo() throws IOException {
    assertThat(counts(user.cell("enclosing"))).containsExactly(0, 0, 1, 0);
  }

  @Test
  void anEnclosedClassRunsOnceWhetherOrNotTheOuterOneDoes() throws IOException {
    assertThat(counts(user.cell("and-inside"))).containsExactly(0, 0, 1, 0);
    assertThat(counts(user.cell("abstract"))).containsExactly(1, 1, 0, 0);
    assertThat(counts(user.cell("only-inside"))).containsExactly(0, 1, 0, 0);
  }

  private static List<Integer> counts(CellResult cell) {
    TestCounts tests = cell.attempt().tests();
    return List.of(tests.passed(), tests.failed(), tests.needGpu(), tests.skipped());
  }

  @Test
  void aTestThatExitsOrHangsIsNamed() throws IOException {
    assertThat(user.verdict("exits").status()).isEqualTo(Status.ERROR);
    assertThat(user.verdict("exits").evidence()).contains("ExitsTest.exits");
    assertThat(user.verdict("hangs").cause()).isEqualTo(Cause.TIMEOUT);
    assertThat(user.verdict("hangs").evidence()).contains("HangsTest.hangs");
    assertThat(user.cell("hangs").attempt().tests().cutShort()).isTrue();
  }

  @Test
  void aSuiteWithoutTestsIsAnError() throws IOException {
    assertThat(user.verdict("empty").status()).isEqualTo(Status.ERROR);
    assertThat(user.verdict("empty").evidence()).contains("no tests");
    assertThat(user.verdict("unmatched").evidence()).contains("m.yaml:13", "**.Absent*");
  }
}
