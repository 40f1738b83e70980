package org.envmatrix.verdict;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.function.UnaryOperator;
import org.envmatrix.Word;
import org.jspecify.annotations.Nullable;

/**
 * How one test of a JUnit suite ended.
 *
 * @param name CLASS.METHOD, which several tests of a suite can share
 * @param kernels how many kernels the test launched; null where none were counted
 */
public record TestResult(
    @JsonSetter(nulls = Nulls.FAIL) String name,
    @JsonSetter(nulls = Nulls.FAIL) Outcome outcome,
    @Nullable Long kernels) {

  public enum Outcome implements Word {
    PASSED,
    FAILED,
    /** It stopped only because the host has no GPU. */
    NEEDS_GPU,
    SKIPPED
  }

  TestResult edited(UnaryOperator<String> edit) {
    return new TestResult(edit.apply(name), outcome, kernels);
  }
}
