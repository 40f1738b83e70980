package org.envmatrix.compat;

import java.util.List;
import java.util.Map;
import org.envmatrix.cuda.Version;
import org.envmatrix.verdict.Cause;
import org.envmatrix.verdict.Confidence;
import org.envmatrix.verdict.Explanation;
import org.envmatrix.verdict.Fact;
import org.envmatrix.verdict.Finding;
import org.jspecify.annotations.Nullable;

/**
 * What to do.
 *
 * @param ways the sets of facts that the text offers, each of which meets no known obstacle
 * @param dependencies those of the first way that changes the binding
 */
public record Remedy(
    String text,
    List<Map<Fact, String>> ways,
    @Nullable String needsDriver,
    List<String> dependencies) {
  /** A step that changes no version. */
  public static Remedy step(String text) {
    return new Remedy(text, List.of(), null, List.of());
  }

  /** Puts a finding into words, with its cause and this remedy. */
  public Explanation curing(Finding finding, Cause cause, Confidence confidence) {
    return new Explanation(
        cause, confidence, finding.evidence(), text, needsDriver, dependencies, List.of(finding));
  }

  public Remedy after(String sentence) {
    return new Remedy(sentence + " " + text, ways, needsDriver, dependencies);
  }

  public Remedy before(String sentence) {
    return new Remedy((text + " " + sentence).strip(), ways, needsDriver, dependencies);
  }

  public Remedy adding(List<String> jars) {
    return new Remedy(text, ways, needsDriver, jars);
  }

  /** Takes a driver's version, and keeps its branch. */
  public Remedy needing(@Nullable String driver) {
    return new Remedy(
        text, ways, driver == null ? null : new Version(driver).major(), dependencies);
  }
}
