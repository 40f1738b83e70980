package org.envmatrix.run.judge;

import java.util.List;
import java.util.Optional;
import org.envmatrix.run.judge.evidence.CellRun;
import org.envmatrix.run.judge.evidence.HostTrouble;
import org.envmatrix.verdict.LoadFinding;
import org.envmatrix.verdict.Stage;
import org.envmatrix.verdict.Verdict;

/**
 * Judges a workload that binds every function at once, and was stopped by one that the stub driver
 * lacks. The loader names only that first one, so the natives are read for the rest.
 */
record UnboundNatives(CellRun run) {
  Optional<Verdict> verdict() {
    if (!run.build().program().jvm().env().containsKey("LD_BIND_NOW")
        || new HostTrouble(run).functionThatTheStubLacks(run.transcript().printed()).isEmpty()
        || run.linked().isEmpty()) {
      return Optional.empty();
    }
    List<LoadFinding> lacking = run.lacking();
    return Optional.of(
        lacking.isEmpty()
            ? new Verdict.Loads()
            : new Verdict.Fail(Stage.LOAD, run.explain(lacking).orElseThrow()));
  }
}
