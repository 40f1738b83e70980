package org.envmatrix.run.judge.evidence;

import java.util.Optional;
import org.envmatrix.ByteSize;
import org.envmatrix.engine.Observation.Ending;
import org.envmatrix.verdict.Cause;
import org.envmatrix.verdict.Explanation;
import org.envmatrix.verdict.Verdict;

/** Verdicts on a cell that ran into a limit. Only a limit that the user chose makes a failure. */
public record LimitReached(CellRun run) {
  /** Empty unless the engine killed the cell for its memory or its threads. */
  public Optional<Verdict> killed() {
    if (run.seen().ending() == Ending.OUT_OF_MEMORY) {
      return Optional.of(memory("killed at the memory limit of " + memoryLimit(), false));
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
    return memory(error + ", with a memory limit of " + memoryLimit(), ownHeap);
  }

  private Verdict memory(String evidence, boolean ownHeap) {
    if (ownHeap || run.build().program().limits().memoryBytes() != null) {
      return failure(
          evidence, ownHeap ? "the limit in its JVM options" : "the workload's 'memory'");
    }
    return error("The cell ran out of memory: " + evidence + ".", "memory");
  }

  public Verdict tmp() {
    String evidence = "No space left in /tmp, which holds " + ByteSize.of(run.limits().tmpBytes());
    return run.build().program().limits().tmpBytes() != null
        ? failure(evidence, "the workload's 'tmp'")
        : error(evidence + ".", "tmp");
  }

  public Verdict threads() {
    return new Verdict.Errored(
        "The cell reached its limit of " + run.limits().processes() + " processes and threads.",
        "Make the program start fewer.");
  }

  /** Takes what was running, such as "the program". */
  public Verdict time(String what) {
    return new Verdict.Fail(
        run.stage(),
        new Explanation(
            Cause.TIMEOUT,
            what + " was still running at the time limit",
            "Read the end of the cell's log for where it hangs. A workload of your own can set a longer timeout."));
  }

  private Verdict failure(String evidence, String limit) {
    String remedy = "Raise " + limit + ", or make the program use less.";
    return new Verdict.Fail(run.stage(), new Explanation(Cause.OUT_OF_MEMORY, evidence, remedy));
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

  private String memoryLimit() {
    return ByteSize.of(run.limits().memoryBytes());
  }
}
