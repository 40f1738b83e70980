package org.envmatrix.run.judge.evidence;

import java.util.Optional;
import org.envmatrix.engine.Observation.Ending;
import org.envmatrix.verdict.RunFinding;
import org.envmatrix.verdict.RunFinding.OutOfMemory.Limit;
import org.envmatrix.verdict.Verdict;

/** Verdicts on a cell that ran into a limit. Only a limit that the user chose makes a failure. */
public record LimitReached(CellRun run) {
  /** Empty unless the engine killed the cell for its memory or its threads. */
  public Optional<Verdict> killed() {
    if (run.seen().ending() == Ending.OUT_OF_MEMORY) {
      return Optional.of(memory(Limit.MEMORY, ""));
    }
    return run.seen().ending() == Ending.TOO_MANY_PROCESSES
        ? Optional.of(threads())
        : Optional.empty();
  }

  public Verdict heap(String error) {
    var jvm = run.build().program().jvm();
    boolean ownHeap =
        (jvm.options() + " " + jvm.env().values())
            .matches("(?s).*(-Xmx|-XX:Max(HeapSize|DirectMemorySize|MetaspaceSize)).*");
    return memory(ownHeap ? Limit.JVM : Limit.MEMORY, error);
  }

  private Verdict memory(Limit limit, String error) {
    var finding = new RunFinding.OutOfMemory(limit, run.limits().memoryBytes(), error);
    return limit == Limit.JVM || run.build().program().limits().memoryBytes() != null
        ? run.failure(run.stage(), finding)
        : error("The cell ran out of memory: " + finding.evidence() + ".", "memory");
  }

  public Verdict tmp() {
    var finding = new RunFinding.OutOfMemory(Limit.TMP, run.limits().tmpBytes(), "");
    return run.build().program().limits().tmpBytes() != null
        ? run.failure(run.stage(), finding)
        : error(finding.evidence() + ".", "tmp");
  }

  public Verdict threads() {
    return new Verdict.Errored(
        "The cell reached its limit of " + run.limits().processes() + " processes and threads.",
        "Make the program start fewer.");
  }

  /** Takes the test that was running, as CLASS.METHOD, or nothing. */
  public Verdict time(String test) {
    return run.failure(
        run.stage(), new RunFinding.OutOfTime(run.build().program().user() == null, test));
  }

  /** The default limits are larger for a cell that runs alone. */
  private Verdict error(String evidence, String key) {
    String remedy =
        run.build().program().user() == null
            ? "Free memory on the host, or lower --jobs."
            : "Set '%s' in the workload %s, or run on a host with more memory."
                .formatted(key, run.cell().workload());
    return new Verdict.Errored(evidence, remedy, true);
  }
}
