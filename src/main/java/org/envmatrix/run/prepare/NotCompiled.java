package org.envmatrix.run.prepare;

import org.envmatrix.engine.Observation;
import org.envmatrix.run.judge.evidence.Transcript;

/** A cell's sources gave no classes. The compiler's run is judged in place of the program's. */
public final class NotCompiled extends Exception {
  private static final long serialVersionUID = 1L;

  private final transient Observation observation;

  NotCompiled(Observation observation) {
    super(
        "The cell's sources do not compile:\n"
            + new Transcript(observation.output()).log(text -> text),
        null,
        false,
        false);

    this.observation = observation;
  }

  public Observation observation() {
    return observation;
  }
}
