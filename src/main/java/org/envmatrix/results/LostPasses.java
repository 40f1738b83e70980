package org.envmatrix.results;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.envmatrix.Groups;
import org.envmatrix.verdict.TestCounts;
import org.envmatrix.verdict.TestResult;
import org.envmatrix.verdict.TestResult.Outcome;

/**
 * Finds the tests that passed in one run of a suite, and did not in a later one.
 *
 * @param cutShort whether the later run failed before all its tests had run
 */
public record LostPasses(TestCounts before, TestCounts after, boolean cutShort) {
  /** Where the name of a method with parameters goes on to name one of its runs. */
  private static final Pattern RUN = Pattern.compile("(?s)[ \\[].*");

  /**
   * Where a side has no names, or only one side hides a part of them, the counts can prove it too.
   */
  public boolean any() {
    boolean matchable =
        !before.each().isEmpty() && !after.each().isEmpty() && hides(before) == hides(after);
    boolean counted =
        after.passed() < before.passed() && (cutShort || notPassed(after) > notPassed(before));
    return !named().isEmpty() || (!matchable && counted);
  }

  /** Each as it ended in the later run. Empty where a side does not name its tests. */
  public List<TestResult> named() {
    Map<String, List<TestResult>> earlier = Groups.of(before.each(), TestResult::name);
    Map<String, List<TestResult>> later = Groups.of(after.each(), TestResult::name);
    List<TestResult> lost = new ArrayList<>();
    earlier.forEach((name, old) -> lost.addAll(lost(old, later.getOrDefault(name, List.of()))));
    Map<String, List<TestResult>> fresh = byMethod(after, earlier.keySet());
    byMethod(before, later.keySet())
        .forEach((method, old) -> lost.addAll(lostByMethod(method, old, fresh)));
    return lost.stream().distinct().toList();
  }

  /** The name of a run changes with its arguments, so the runs that one side lacks go by method. */
  private static Map<String, List<TestResult>> byMethod(TestCounts tests, Set<String> matched) {
    return Groups.of(
        tests.each().stream().filter(test -> !matched.contains(test.name())).toList(),
        test -> methodOf(test.name()));
  }

  static String methodOf(String test) {
    return RUN.matcher(test).replaceFirst("");
  }

  /** A class that is skipped as a whole, or that does not load, stands for its methods. */
  private List<TestResult> lostByMethod(
      String method, List<TestResult> old, Map<String, List<TestResult>> fresh) {
    List<TestResult> now = fresh.get(method);
    if (now != null) {
      return lost(old, now);
    } else if (count(old, Outcome.PASSED) == 0) {
      return List.of();
    }
    return fresh.getOrDefault(
        StringUtils.substringBeforeLast(method, "."),
        cutShort ? List.of(new TestResult(method, Outcome.SKIPPED, null)) : List.of());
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
