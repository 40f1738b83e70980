package org.envmatrix.run.judge.user;

import java.util.List;
import java.util.Optional;
import org.envmatrix.diagnosis.CellFailure;
import org.envmatrix.engine.Observation.Ending;
import org.envmatrix.image.plan.UserCode;
import org.envmatrix.run.judge.evidence.Answer;
import org.envmatrix.run.judge.evidence.CellRun;
import org.envmatrix.run.judge.evidence.CudaCalls;
import org.envmatrix.run.judge.evidence.Event;
import org.envmatrix.run.judge.evidence.HostTrouble;
import org.envmatrix.run.judge.evidence.LimitReached;
import org.envmatrix.verdict.Checked;
import org.envmatrix.verdict.RunFinding;
import org.envmatrix.verdict.Stage;
import org.envmatrix.verdict.Verdict;

/** Judges how the process ended, where no library, thread or test has failed. */
record EndingJudge(CellRun run, UserCode code, SuiteJudge suite, Failures failures) {
  private static final int LOADER_GAVE_UP = 127;

  Verdict verdict() {
    int status = run.seen().exitStatus();
    boolean exited = run.seen().ending() == Ending.EXITED;
    boolean shutDown = run.transcript().has(Event.CHECKS_DONE);
    if (run.stoppedFromOutside().isPresent()) {
      return run.stoppedFromOutside().get();
    } else if (exited
        && !shutDown
        && (status == LOADER_GAVE_UP || run.transcript().stage().isEmpty())) {
      // The loader's complaint is the last thing that the process writes.
      String last = run.transcript().printed().lines().reduce("", (earlier, later) -> later);
      return new HostTrouble(run)
          .in(last)
          .orElseGet(() -> new Verdict.Fail(run.stage(), run.explainOutput()));
    } else if (exited && run.stage() != Stage.RUN && !run.crashed()) {
      return new Verdict.Errored(
          "The harness did not start the program: " + run.quoteOutput(), Verdict.READ_THE_LOG);
    } else if (suite.ran()
        && !suite.finished()
        && (run.calls().wasRefused() || (exited && !run.crashed()))) {
      return cutShort();
    } else if (run.calls().wasRefused()) {
      boolean chosenBefore =
          exited && status != 0 && !run.crashed() && run.calls().wasRefusedOnlyOnExit();
      return chosenBefore ? gaveUp(shutDown) : afterRefusal();
    } else if (!exited) {
      var limit = new LimitReached(run);
      return limit
          .killed()
          .or(() -> Waiting.in(run).map(this::waited))
          .orElseGet(() -> limit.time(suite.interrupted()));
    } else if (suite.ran() && suite.counts().each().isEmpty() && !run.crashed()) {
      return new Verdict.Errored(
          "The suite has no tests.", "Check the workload's tests, and its classpath.");
    }
    return run.succeeded() ? succeeded() : gaveUp(shutDown);
  }

  /** A server may log that CUDA refused its code or its device, and start all the same. */
  private Verdict waited(Waiting waiting) {
    boolean refused = errors().stream().anyMatch(error -> error.refusal().isPresent());
    return refused && !run.calls().launched() ? afterErrors(errors(), true) : waiting.verdict();
  }

  private Verdict cutShort() {
    String test = suite.interrupted().isEmpty() ? "the suite" : "the test " + suite.interrupted();
    return new Verdict.Errored(
        "During %s the JVM stopped with %s, so the other tests never ran."
            .formatted(test, ending()),
        run.calls().wasRefused()
            ? "The missing GPU may be why. Run it on a GPU, or have the test fail without one."
            : "Take System.exit out of the test and of the code that it calls.");
  }

  private String ending() {
    return switch (run.seen().ending()) {
      case TIMEOUT -> Waiting.in(run).map(Waiting::seen).orElse("a hang until the time limit");
      case EXITED -> run.crashed() ? "a crash" : "exit status " + run.seen().exitStatus();
      default -> "too much memory or too many threads";
    };
  }

  /** Nothing is known of what came after it. */
  private Verdict afterRefusal() {
    List<Answer> errors = errors();
    if (!errors.isEmpty() && !suite.ran()) {
      return afterErrors(errors, code.withoutKernels());
    }
    Optional<String> stop =
        suite
            .firstExcuse()
            .or(
                () ->
                    run.transcript().thrown(Event.DIED).stream()
                        .findFirst()
                        .map(death -> run.oneLine(death.summary())))
            .or(() -> run.succeeded() ? Optional.empty() : Optional.of(ending()));
    return Optional.ofNullable(code.use())
        .flatMap(
            use ->
                new UnreachedCalls(run, use, failures.mistakes().binding())
                    .verdict()
                    .or(() -> new LaterNatives(run, use).verdict()))
        .orElse(new Verdict.Loads(stop.orElse(null)));
  }

  private Verdict succeeded() {
    List<Answer> errors = run.calls().allErrors();
    if (run.calls().launched()) {
      return run.calls().unfinished().orElse(new Verdict.Pass(Checked.EXIT_STATUS));
    } else if (code.withoutKernels() && suite.counts().passed() > 0) {
      // A test may well provoke an error, and check that it comes, if CUDA starts at all.
      errors = errors.stream().filter(Answer::keepsCudaFromStarting).toList();
    }
    if (!errors.isEmpty()) {
      List<Answer> standing = errors.stream().filter(errors()::contains).toList();
      return code.withoutKernels() && !standing.isEmpty()
          ? afterErrors(standing, true)
          : afterErrors(
              errors,
              !code.withoutKernels()
                  && errors.stream().anyMatch(error -> error.refusal().isPresent()));
    } else if (suite.ran() && suite.counts().passed() == 0) {
      return new Verdict.Skipped("Every test was skipped.");
    } else if (!failures.contact().called()) {
      return new Verdict.Skipped(
          suite.ran() ? "No test used CUDA." : "The program ended without using CUDA.");
    } else if (code.withoutKernels()) {
      return run.host().hasGpu() ? new Verdict.Pass(Checked.EXIT_STATUS) : new Verdict.Loads();
    }
    return new Verdict.Skipped(
        idleness()
            + ". If it only queries, copies or compiles, give the workload 'kernels: false'.");
  }

  /** The program was given errors, and gave up or went on, as by turning to the CPU. */
  private Verdict afterErrors(List<Answer> errors, boolean fails) {
    return failures
        .notTheProgramsFault(errors, mainClass())
        .or(
            () ->
                fails
                    ? failures.explain(errors, "").map(why -> new Verdict.Fail(Stage.RUN, why))
                    : Optional.empty())
        .orElseGet(
            () ->
                new Verdict.Skipped(
                    "The program launched no kernel, and went on after "
                        + errors.get(0).quote()
                        + "."));
  }

  private String idleness() {
    String who = suite.ran() ? "The suite" : "The program";
    return who + (run.host().hasGpu() ? " ran nothing on the GPU" : " never asked for a GPU");
  }

  private Verdict gaveUp(boolean shutDown) {
    List<Answer> errors = errors();
    String words = run.quoteOutput().isEmpty() ? "" : ": " + run.quoteOutput();
    String exit = "ended with status " + run.seen().exitStatus();
    if (!errors.isEmpty()) {
      return afterErrors(errors, true);
    } else if (run.crashed()) {
      return new Verdict.Fail(run.stage(), run.explainOutput());
    } else if (!shutDown) {
      return new Verdict.Errored(
          "The JVM " + exit + " without shutting down" + words, Verdict.READ_THE_LOG);
    } else if (!failures.contact().usedBefore(run.calls().firstRefusal())) {
      return new Verdict.Errored(
          "The program " + exit + " before it used CUDA" + words,
          "Read the cell's log, and check the workload's args and files.");
    }
    // What it printed may tell of an error that the witness cannot see, or may be a mere hint.
    int status = run.seen().exitStatus();
    if (!CellFailure.read(run.transcript().printed()).isEmpty()) {
      return run.failure(Stage.RUN, new RunFinding.BadEnding(false, status, run.quoteOutput()));
    }
    String quote = "exit status " + status + words;
    return failures
        .afterLookUp(CudaCalls.THE_END, quote)
        .orElseGet(() -> run.failure(Stage.RUN, new RunFinding.OwnFailure(quote)));
  }

  private List<Answer> errors() {
    return run.calls().errors(0, run.calls().firstRefusal());
  }

  private List<String> mainClass() {
    return run.build().program().call().args().stream().limit(1).toList();
  }
}
