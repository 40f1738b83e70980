package org.envmatrix.run.judge;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.envmatrix.image.assembly.Lacking;
import org.envmatrix.run.judge.evidence.CellRun;
import org.envmatrix.run.judge.evidence.HostTrouble;
import org.envmatrix.verdict.Cause;
import org.envmatrix.verdict.Explanation;
import org.envmatrix.verdict.Stage;
import org.envmatrix.verdict.Verdict;

/**
 * Judges a workload that binds every function at once, and was stopped by one that the stub driver
 * lacks. The loader names only that first one, so the natives are read for the rest.
 */
record UnboundNatives(CellRun run) {
  Optional<Verdict> verdict() {
    if (!run.build().program().jvm().env().containsKey("LD_BIND_NOW")
        || new HostTrouble(run).functionThatTheStubLacks(run.transcript().printed()).isEmpty()) {
      return Optional.empty();
    }
    Lacking lacking = run.lacking();
    List<String> complaints =
        Stream.concat(
                lacking.libraries().stream().map(name -> name + ": cannot open shared object file"),
                lacking.functions().stream().map(name -> "undefined symbol: " + name))
            .toList();
    if (complaints.isEmpty()) {
      return lacking.driverFunctions().isEmpty()
          ? Optional.empty()
          : Optional.of(new Verdict.Loads());
    }
    var unexplained =
        new Explanation(Cause.SYMBOL_MISSING, complaints.get(0), CellRun.READ_THE_LOG);
    return Optional.of(
        new Verdict.Fail(
            Stage.LOAD, run.explain(String.join("\n", complaints)).orElse(unexplained)));
  }
}
