package org.envmatrix.run.judge.user;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.envmatrix.run.judge.evidence.CellRun;
import org.envmatrix.run.judge.evidence.Event;
import org.envmatrix.run.judge.evidence.Secrets;
import org.envmatrix.run.judge.evidence.Thrown;
import org.envmatrix.run.judge.evidence.Transcript;
import org.envmatrix.verdict.TestCounts;
import org.envmatrix.verdict.Verdict;

/** How the tests in a cell ended. */
final class TestOutcomes {
  private final CellRun run;
  private final Transcript transcript;
  private final List<Verdict> verdicts = new ArrayList<>();
  private final List<String> failed = new ArrayList<>();
  private int needGpu;
  private int skipped;

  TestOutcomes(CellRun run, Failures failures, StubRefusals stub) {
    this.run = run;
    transcript = run.transcript();
    skipped = transcript.all(Event.TEST_SKIPPED).size();
    for (Thrown thrown : transcript.thrown(Event.TEST_FAILED)) {
      Optional<Verdict> verdict = failures.verdict(thrown, thrown.subject());
      if (verdict.isPresent()) {
        verdicts.add(verdict.get());
        failed.add(thrown.subject());
      } else {
        needGpu++;
      }
    }
    for (Thrown thrown : transcript.thrown(Event.TEST_ABORTED)) {
      if (stub.mayExplain(thrown, thrown.subject())) {
        needGpu++;
      } else {
        skipped++;
      }
    }
    interrupted()
        .ifPresent(
            test -> {
              if (stub.mayHold(test)) {
                needGpu++;
              } else {
                failed.add(test);
              }
            });
  }

  boolean ran() {
    return transcript.has(Event.SUITE);
  }

  boolean finished() {
    return transcript.last(Event.SUITE).equals(Optional.of("finished"));
  }

  /** The test that was running when the JVM ended or was stopped. */
  Optional<String> interrupted() {
    return finished() ? Optional.empty() : transcript.last(Event.TEST_STARTED);
  }

  /** One for each failed test. */
  List<Verdict> verdicts() {
    return verdicts;
  }

  TestCounts counts() {
    var secrets = new Secrets(run.build().program());
    List<String> names =
        failed.stream().map(name -> secrets.hide(name.replaceFirst("#", "."))).toList();
    return new TestCounts(
        transcript.all(Event.TEST_PASSED).size(), failed.size(), needGpu, skipped, names);
  }
}
