package org.envmatrix.run.judge.user;

import java.util.Optional;
import org.envmatrix.engine.Observation.Ending;
import org.envmatrix.image.plan.UserCode;
import org.envmatrix.run.judge.evidence.CellRun;
import org.envmatrix.run.judge.evidence.Event;
import org.envmatrix.run.judge.evidence.HostTrouble;
import org.envmatrix.run.judge.evidence.LimitReached;
import org.envmatrix.verdict.Checked;
import org.envmatrix.verdict.Stage;
import org.envmatrix.verdict.TestCounts;
import org.envmatrix.verdict.Verdict;

/** Judges how the process ended, where no library, thread or test has failed. */
record EndingJudge(
    CellRun run,
    UserCode code,
    BindingApi binding,
    CudaContact contact,
    TestOutcomes suite,
    Failures failures) {
  private static final int LOADER_GAVE_UP = 127;

  Verdict verdict() {
    var limit = new LimitReached(run);
    Optional<Verdict> killed = limit.killed().or(run::stoppedFromOutside);
    String test = suite.interrupted().orElse("").replace('#', '.');
    String running = test.isEmpty() ? "the program" : "the test " + test;
    if (killed.isPresent()) {
      return killed.get();
    } else if (run.seen().ending() == Ending.TIMEOUT) {
      boolean mayWait =
          suite.interrupted().map(failures.stub()::mayHold).orElse(contact.wasRefused());
      return mayWait ? undecided(running + " hung") : limit.time(test);
    } else if (!run.transcript().has(Event.CHECKS_DONE)) {
      return withoutShutdown(running);
    } else if (suite.ran()) {
      return suite.finished()
          ? endOfSuite()
          : error(
              "The JVM ended with status %d during %s, so the other tests never ran."
                  .formatted(run.seen().exitStatus(), running),
              "Take System.exit out of the test and of the code that it calls.");
    }
    return run.succeeded() ? reached() : gaveUp();
  }

  /** A crash, a function that the loader cannot find, or Runtime.halt. */
  private Verdict withoutShutdown(String running) {
    int status = run.seen().exitStatus();
    if (run.transcript().stage().isEmpty()) {
      return failure(); // The glibc is too old for this Java.
    } else if (status != LOADER_GAVE_UP && status <= 128) {
      return error(
          "The JVM stopped with status " + status + " before envmatrix could check what it did.",
          "End the program with System.exit, not with Runtime.halt.");
    }
    // The last call before a crash may be missing from the reports.
    boolean mayBeTheStub =
        !run.host().hasGpu() && code.use() != null && !code.use().outside().isEmpty();
    if (status > 128 && mayBeTheStub && run.stage() == Stage.RUN) {
      return undecided(running + " crashed");
    }
    // The loader's complaint is the last thing that the process writes.
    String last = run.transcript().printed().lines().reduce("", (earlier, later) -> later);
    return new HostTrouble(run).in(status == LOADER_GAVE_UP ? last : "").orElseGet(this::failure);
  }

  private Verdict endOfSuite() {
    TestCounts counts = suite.counts();
    if (counts.passed() + counts.needGpu() > 0) {
      return run.succeeded() || counts.needGpu() > 0 ? reached() : gaveUp();
    }
    if (counts.skipped() == 0) {
      return error("The suite has no tests.", "Check the workload's tests, and its classpath.");
    }
    // A condition such as @EnabledIf may have asked for the GPU.
    return contact.wasRefused() ? reached() : new Verdict.Skipped("Every test was skipped.");
  }

  private Verdict gaveUp() {
    String exit = "ended with status " + run.seen().exitStatus();
    if (contact.wasRefused()) {
      return code.use() != null && code.use().startsJUnit()
          ? error(
              "The program ran tests and " + exit + ". The missing GPU may be why.",
              "Give the workload 'tests: true' in place of its main, to have each test judged.")
          : loads();
    } else if (!contact.reachedCuda()) {
      String words =
          run.transcript()
              .printed()
              .lines()
              .filter(line -> !line.isBlank())
              .findFirst()
              .map(line -> ": " + run.oneLine(line))
              .orElse(".");
      return error(
          "The program " + exit + " before it used CUDA" + words,
          "Read the cell's log, and check the workload's args and files.");
    }
    return failures.byTheDriversLog().or(failures::byItsLastWords).orElseGet(this::failure);
  }

  private Verdict reached() {
    if (!contact.reachedCuda()) {
      return new Verdict.Skipped(
          suite.ran() ? "No test used CUDA." : "The program ended without using CUDA.");
    } else if (run.host().hasGpu() && contact.startedDriver()) {
      return new Verdict.Pass(Checked.EXIT_STATUS);
    } else if (run.host().hasGpu() && contact.askedForDevice()) {
      return failures
          .byTheDriversLog()
          .orElse(new Verdict.Skipped("The program called CUDA, but never started the driver."));
    }
    return loads();
  }

  private Verdict loads() {
    return Optional.ofNullable(code.use())
        .filter(use -> contact.wasRefused())
        .flatMap(use -> new UnreachedCalls(run, use, binding).verdict())
        .orElse(new Verdict.Loads());
  }

  private Verdict failure() {
    var why = run.explain(String.join("\n", contact.driverErrors())).orElseGet(run::explainOutput);
    return new Verdict.Fail(run.stage(), why);
  }

  private static Verdict undecided(String what) {
    return error("Without a GPU " + what + ", and the missing GPU may be why.", "Run it on a GPU.");
  }

  private static Verdict error(String trouble, String remedy) {
    return new Verdict.Errored(trouble, remedy);
  }
}
