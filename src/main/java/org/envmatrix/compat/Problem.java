package org.envmatrix.compat;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.function.UnaryOperator;
import org.envmatrix.verdict.Cause;
import org.envmatrix.verdict.Confidence;
import org.jspecify.annotations.Nullable;

/**
 * A cause, with how sure it is and what cures it.
 *
 * @param needsDriver the driver release that would cure it alone, such as "580", where one would
 * @param dependencies what the remedy adds to a build file, as GROUP:ARTIFACT:VERSION[:CLASSIFIER]
 */
public record Problem(
    Cause cause,
    Confidence confidence,
    String evidence,
    String remedy,
    @Nullable String needsDriver,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> dependencies) {
  public Problem(Cause cause, Confidence confidence, String evidence, Remedy remedy) {
    this(cause, confidence, evidence, remedy.text(), remedy.needsDriver(), remedy.dependencies());
  }

  /** The same problem with each of its sentences edited. */
  public Problem edited(UnaryOperator<String> edit) {
    return withEvidence(edit.apply(evidence)).withRemedy(edit.apply(remedy));
  }

  public Problem withEvidence(String other) {
    return new Problem(cause, confidence, other, remedy, needsDriver, dependencies);
  }

  public Problem withRemedy(String other) {
    return new Problem(cause, confidence, evidence, other, needsDriver, dependencies);
  }
}
