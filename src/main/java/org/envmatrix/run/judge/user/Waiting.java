package org.envmatrix.run.judge.user;

import java.util.Iterator;
import java.util.Optional;
import org.envmatrix.engine.Observation.Ending;
import org.envmatrix.run.judge.evidence.CellRun;
import org.envmatrix.run.judge.evidence.Event;
import org.envmatrix.verdict.Verdict;

/**
 * A program that was only waiting at the time limit, as a server does.
 *
 * @param seen what it was doing, as a noun with its particulars
 */
record Waiting(String seen) {
  /** Empty for one that was at work, in a call to CUDA, polling a kernel or trying to exit. */
  static Optional<Waiting> in(CellRun run) {
    if (run.seen().ending() != Ending.TIMEOUT || run.transcript().has(Event.ENDED, Event.SUITE)) {
      return Optional.empty();
    }
    return run.transcript().reports(Event.WAITING, Event.WORKING).stream()
        .reduce((earlier, later) -> later)
        .filter(last -> last.event() == Event.WAITING)
        .map(last -> new Waiting(phrase(run, last.fields())));
  }

  private static String phrase(CellRun run, Iterator<String> fields) {
    String ports = run.oneLine(fields.next());
    String place = run.oneLine(fields.next());
    String listening =
        (ports.contains(",") ? "listening on the ports " : "listening on port ") + ports;
    return "an idle wait until the time limit, "
        + (ports.isEmpty() ? "" : listening + ", ")
        + (place.isEmpty() ? "after main had returned" : "with main in " + place);
  }

  Verdict verdict() {
    return new Verdict.Errored(
        "The program started, and went into " + seen + ".",
        "Nothing calls a server in a cell. Try it with a JUnit test that starts it and sends it a"
            + " request, and set 'tests: true'. If it would end by itself, set a longer timeout.");
  }
}
