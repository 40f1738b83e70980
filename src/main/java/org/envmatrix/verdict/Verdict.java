package org.envmatrix.verdict;

import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The answer for one cell. Each kind holds just the parts that it has. Tables and users' tests,
 * which treat all kinds alike, read the cause, the evidence and the remedy from the interface.
 */
public sealed interface Verdict {
  /** The remedy where nothing better is known. */
  String READ_THE_LOG = "Read the cell's log.";

  Status status();

  /** Null unless the cell failed. */
  default @Nullable Cause cause() {
    return null;
  }

  /**
   * The line that shows a failure, why the cell was not tested, or what stopped a program that
   * loads. Only the status tells whether the cell works.
   */
  default @Nullable String evidence() {
    return null;
  }

  /** Null unless the cell failed or is an error. */
  default @Nullable String remedy() {
    return null;
  }

  /** The driver release that would cure a failure, such as "580", where one would. */
  default @Nullable String needsDriver() {
    return null;
  }

  /** Empty unless the cell failed. */
  default List<Finding> findings() {
    return List.of();
  }

  /** The same verdict with each of its texts edited. */
  default Verdict edited(UnaryOperator<String> edit) {
    return this;
  }

  /** Whether a later run may show this verdict without running the cell again. */
  default boolean reusable() {
    return status().works();
  }

  record Pass(Checked checked) implements Verdict {
    @Override
    public Status status() {
      return Status.PASS;
    }
  }

  /**
   * The status {@code loads}.
   *
   * @param evidence what stopped the program after the stub driver had refused a call, if anything
   */
  record Loads(@Nullable String evidence) implements Verdict {
    public Loads() {
      this(null);
    }

    @Override
    public Status status() {
      return Status.LOADS;
    }

    @Override
    public Verdict edited(UnaryOperator<String> edit) {
      return evidence == null ? this : new Loads(edit.apply(evidence));
    }
  }

  /**
   * The status {@code fail}.
   *
   * @param findings what the words were made from; none in results of earlier releases
   */
  record Fail(
      Stage stage,
      Cause cause,
      String evidence,
      String remedy,
      @Nullable String needsDriver,
      List<Finding> findings)
      implements Verdict {
    public Fail(Stage stage, Explanation why) {
      this(stage, why.cause(), why.evidence(), why.remedy(), why.needsDriver(), why.findings());
    }

    public Fail withRemedy(String other) {
      return new Fail(stage, cause, evidence, other, needsDriver, findings);
    }

    @Override
    public Status status() {
      return Status.FAIL;
    }

    @Override
    public Verdict edited(UnaryOperator<String> edit) {
      List<Finding> edited = findings.stream().map(finding -> finding.edited(edit)).toList();
      return new Fail(stage, cause, edit.apply(evidence), edit.apply(remedy), needsDriver, edited);
    }

    @Override
    public boolean reusable() {
      return cause.repeatable();
    }
  }

  record Skipped(String evidence) implements Verdict {
    @Override
    public Status status() {
      return Status.SKIPPED;
    }

    @Override
    public Verdict edited(UnaryOperator<String> edit) {
      return new Skipped(edit.apply(evidence));
    }
  }

  /**
   * The status {@code error}.
   *
   * @param fromCrowding whether other cells may have caused it, so that a run alone could succeed
   */
  record Errored(String evidence, String remedy, boolean fromCrowding) implements Verdict {
    public Errored(String evidence, String remedy) {
      this(evidence, remedy, false);
    }

    @Override
    public Status status() {
      return Status.ERROR;
    }

    @Override
    public Verdict edited(UnaryOperator<String> edit) {
      return new Errored(edit.apply(evidence), edit.apply(remedy), fromCrowding);
    }
  }
}
