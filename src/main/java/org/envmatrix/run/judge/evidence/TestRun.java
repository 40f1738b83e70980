package org.envmatrix.run.judge.evidence;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.envmatrix.run.judge.evidence.Transcript.Report;

/**
 * A test, or a container of tests, from its start to its end. Positions are those of the reports.
 *
 * @param id what the harness takes to run it alone. It starts with the id of its container.
 * @param end {@link CudaCalls#THE_END} if the JVM ended first
 * @param setUp the stretches in which its containers got ready
 * @param shared whether another test ran at the same time, or inside it
 * @param outcomes a report for each test that ended with it
 */
public record TestRun(
    String id,
    String name,
    int start,
    int end,
    List<Stretch> setUp,
    boolean shared,
    long kernels,
    List<Report> outcomes) {

  public record Stretch(int from, int to) {}

  /** One that has started and not ended. */
  private static final class Open {
    final int start;
    final long kernelsBefore;
    final String name;
    int firstChild = CudaCalls.THE_END;
    boolean shared;

    Open(int start, long kernelsBefore, String name) {
      this.start = start;
      this.kernelsBefore = kernelsBefore;
      this.name = name;
    }
  }

  /** In the order in which they ended. Of those that never did, only the last to start is there. */
  public static List<TestRun> in(Transcript transcript) {
    Map<String, Open> open = new LinkedHashMap<>();
    List<TestRun> ended = new ArrayList<>();
    for (Report report :
        transcript.reports(
            Event.TEST_STARTED,
            Event.TEST_ENDED,
            Event.TEST_PASSED,
            Event.TEST_SKIPPED,
            Event.TEST_ABORTED,
            Event.TEST_FAILED)) {
      if (report.event() != Event.TEST_STARTED && report.event() != Event.TEST_ENDED) {
        ended.get(ended.size() - 1).outcomes.add(report);
        continue;
      }
      Iterator<String> fields = report.fields();
      String id = fields.next();
      var now = new Open(report.position(), Long.parseLong(fields.next()), fields.next());
      if (report.event() == Event.TEST_STARTED) {
        open.forEach(
            (otherId, other) -> {
              other.shared = true;
              other.firstChild = Math.min(other.firstChild, now.start);
              now.shared |= !id.startsWith(otherId);
            });
        open.put(id, now);
      } else {
        // One that is skipped, or whose class does not load, ends without having started.
        Open test = requireNonNullElse(open.remove(id), now);
        ended.add(of(id, test, report.position(), now.kernelsBefore, open));
      }
    }
    open.keySet().stream()
        .reduce((earlier, later) -> later)
        .ifPresent(
            id -> {
              Open test = requireNonNull(open.remove(id));
              ended.add(of(id, test, CudaCalls.THE_END, test.kernelsBefore, open));
            });
    return ended;
  }

  private static TestRun of(String id, Open test, int end, long kernels, Map<String, Open> around) {
    List<Stretch> setUp =
        around.values().stream().map(outer -> new Stretch(outer.start, outer.firstChild)).toList();
    return new TestRun(
        id,
        test.name,
        test.start,
        end,
        setUp,
        test.shared,
        kernels - test.kernelsBefore,
        new ArrayList<>());
  }

  public boolean wasCutShort() {
    return end == CudaCalls.THE_END;
  }
}
