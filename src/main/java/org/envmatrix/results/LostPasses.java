package org.envmatrix.results;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.envmatrix.Groups;
import org.envmatrix.verdict.TestCounts;
import org.envmatrix.verdict.TestResult;
import org.envmatrix.verdict.TestResult.Outcome;

/**
 * Finds the tests that passed in one run of a suite, and that ran in a later one without passing.
 */
public record LostPasses(TestCounts before, TestCounts after) {
  /**
   * Where a side has no names, or only one side hides a part of them, the counts can prove it too.
   */
  public boolean any() {
    boolean matchable =
        !before.each().isEmpty() && !after.each().isEmpty() && hides(before) == hides(after);
    boolean counted = after.passed() < before.passed() && notPassed(after) > notPassed(before);
    return !named().isEmpty() || (!matchable && counted);
  }

  /** Each as it ended in the later run. Empty where a side does not name its tests. */
  public List<TestResult> named() {
    Map<String, List<TestResult>> later = Groups.of(after.each(), TestResult::name);
    List<TestResult> lost = new ArrayList<>();
    Groups.of(before.each(), TestResult::name)
        .forEach((name, old) -> lost.addAll(lost(old, successors(name, later))));
    return lost.stream().distinct().toList();
  }

  /**
   * The runs of a method with parameters are named "CLASS.METHOD RUN". Where the method is skipped
   * or its set-up stops, there are no runs, and the method stands for them.
   */
  private static List<TestResult> successors(String name, Map<String, List<TestResult>> later) {
    int space = name.lastIndexOf(' ');
    return later.containsKey(name) || space < 0
        ? later.getOrDefault(name, List.of())
        : successors(name.substring(0, space), later);
  }

  /** Takes tests of one name. They cannot be told apart, so the outcomes are counted. */
  private static List<TestResult> lost(List<TestResult> old, List<TestResult> now) {
    long passed = count(old, Outcome.PASSED);
    long passes = count(now, Outcome.PASSED);
    if (passes >= passed || now.size() - passes <= old.size() - passed) {
      return List.of();
    }
    return Groups.of(now, TestResult::outcome).values().stream()
        .filter(alike -> alike.size() > count(old, alike.get(0).outcome()))
        .map(alike -> alike.get(0))
        .toList();
  }

  private static long count(List<TestResult> tests, Outcome outcome) {
    return tests.stream().filter(test -> test.outcome() == outcome).count();
  }

  private static boolean hides(TestCounts tests) {
    return tests.each().stream().anyMatch(test -> test.name().contains("[hidden]"));
  }

  private static int notPassed(TestCounts tests) {
    return tests.failed() + tests.needGpu() + tests.skipped();
  }
}
