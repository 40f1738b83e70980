package org.envmatrix.verdict;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.List;
import java.util.function.UnaryOperator;
import org.envmatrix.verdict.TestResult.Outcome;

/**
 * How the tests of a JUnit suite ended in one cell.
 *
 * @param needGpu tests that stopped only because the host has no GPU
 * @param failedNames the failed tests, as CLASS.METHOD
 * @param each every test; empty in results of earlier releases
 * @param cutShort whether the JVM ended before all tests had run
 */
public record TestCounts(
    int passed,
    int failed,
    int needGpu,
    int skipped,
    @JsonInclude(JsonInclude.Include.NON_EMPTY)
        @JsonSetter(nulls = Nulls.AS_EMPTY, contentNulls = Nulls.FAIL)
        List<String> failedNames,
    @JsonInclude(JsonInclude.Include.NON_EMPTY)
        @JsonSetter(nulls = Nulls.AS_EMPTY, contentNulls = Nulls.FAIL)
        List<TestResult> each,
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean cutShort) {
  public static TestCounts of(List<TestResult> each) {
    return of(each, false);
  }

  public static TestCounts of(List<TestResult> each, boolean cutShort) {
    List<String> failedNames = names(each, Outcome.FAILED);
    return new TestCounts(
        names(each, Outcome.PASSED).size(),
        failedNames.size(),
        names(each, Outcome.NEEDS_GPU).size(),
        names(each, Outcome.SKIPPED).size(),
        failedNames,
        List.copyOf(each),
        cutShort);
  }

  private static List<String> names(List<TestResult> tests, Outcome outcome) {
    return tests.stream().filter(test -> test.outcome() == outcome).map(TestResult::name).toList();
  }

  TestCounts edited(UnaryOperator<String> edit) {
    return new TestCounts(
        passed,
        failed,
        needGpu,
        skipped,
        failedNames.stream().map(edit).toList(),
        each.stream().map(test -> test.edited(edit)).toList(),
        cutShort);
  }
}
