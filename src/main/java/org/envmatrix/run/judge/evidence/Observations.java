package org.envmatrix.run.judge.evidence;

import java.util.Map;
import org.envmatrix.engine.Observation;

/**
 * All that was seen of one cell.
 *
 * @param followUps runs in fresh JVMs that settle what the first left open, by what they are about
 */
public record Observations(Observation first, Map<String, Observation> followUps) {
  public Observations(Observation first) {
    this(first, Map.of());
  }

  public long millis() {
    return first.millis() + followUps.values().stream().mapToLong(Observation::millis).sum();
  }
}
