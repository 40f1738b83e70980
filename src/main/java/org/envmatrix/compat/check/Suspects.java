package org.envmatrix.compat.check;

import java.util.List;
import java.util.stream.Stream;
import org.envmatrix.compat.Environment;
import org.envmatrix.compat.Problem;
import org.envmatrix.compat.Remedy;
import org.envmatrix.verdict.Cause;
import org.envmatrix.verdict.Confidence;

/**
 * The causes that one symptom allows, the likeliest first.
 *
 * @param questions what would decide between them, or make the remedy exact
 */
record Suspects(List<Problem> problems, List<Question> questions) {
  static Suspects of(Cause cause, Confidence confidence, Symptom symptom, Remedy remedy) {
    return new Suspects(
        List.of(new Problem(cause, confidence, symptom.evidence(), remedy)), List.of());
  }

  /** Files that were looked at prove a cause. What a reporter says only makes it likely. */
  static Confidence sure(Environment env) {
    return env.installation() == null ? Confidence.LIKELY : Confidence.PROVEN;
  }

  /** Adds a less likely cause of the same symptom. */
  Suspects or(Cause cause, Remedy remedy) {
    var rival = new Problem(cause, Confidence.GUESS, first().evidence(), remedy);
    return new Suspects(Stream.concat(problems.stream(), Stream.of(rival)).toList(), questions);
  }

  Suspects asking(Question... more) {
    return new Suspects(problems, Stream.concat(questions.stream(), Stream.of(more)).toList());
  }

  /** The same causes, as no more than hunches. */
  Suspects doubted() {
    return new Suspects(
        problems.stream()
            .map(
                p ->
                    new Problem(
                        p.cause(),
                        Confidence.GUESS,
                        p.evidence(),
                        p.remedy(),
                        p.needsDriver(),
                        p.dependencies()))
            .toList(),
        questions);
  }

  /** Whether it leaves open if a library is absent, off the path or of another version. */
  boolean leavesLibraryOpen() {
    return problems.size() > 1 && first().cause().compareTo(Cause.LIBRARY_VERSION_MISMATCH) <= 0;
  }

  Problem first() {
    return problems.get(0);
  }
}
