package org.envmatrix.run.judge.user;

import java.util.Optional;
import org.envmatrix.project.classes.ProgramUse;
import org.envmatrix.run.judge.evidence.CellFiles;
import org.envmatrix.run.judge.evidence.CellRun;
import org.envmatrix.verdict.RunFinding;
import org.envmatrix.verdict.Stage;
import org.envmatrix.verdict.Verdict;

/**
 * Holds a program that the stub has stopped against the binding's API. The JVM links a call only as
 * it makes it, so classes that were built for another release show no fault before then.
 */
record UnreachedCalls(CellRun run, ProgramUse use, BindingApi binding) {
  Optional<Verdict> verdict() {
    if (new CellFiles(run.build()).hasSources()) {
      return Optional.empty(); // The compiler has seen to it.
    }
    String release = run.releaseTitle();
    return use.ownCalls().stream()
        .filter(binding::lacks)
        .findFirst()
        .map(
            call ->
                new RunFinding.ChangedCall(
                    release, call.owner(), call.member().replaceFirst("\\(.*", "")))
        .map(finding -> run.failure(Stage.RUN, finding));
  }
}
