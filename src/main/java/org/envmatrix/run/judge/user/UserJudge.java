package org.envmatrix.run.judge.user;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.envmatrix.image.plan.UserCode;
import org.envmatrix.run.judge.evidence.CellFiles;
import org.envmatrix.run.judge.evidence.CellRun;
import org.envmatrix.run.judge.evidence.Event;
import org.envmatrix.run.judge.evidence.HostTrouble;
import org.envmatrix.run.judge.evidence.LimitReached;
import org.envmatrix.run.judge.evidence.Thrown;
import org.envmatrix.run.judge.evidence.Transcript;
import org.envmatrix.verdict.Stage;
import org.envmatrix.verdict.Status;
import org.envmatrix.verdict.TestCounts;
import org.envmatrix.verdict.Verdict;

/** Asks, in order, what could have gone wrong in a user's program. The first answer decides. */
public final class UserJudge {
  private final CellRun run;
  private final Transcript transcript;
  private final CudaContact contact;
  private final BindingApi binding;
  private final EntryMistakes mistakes;
  private final LoadFailures loads;
  private final Failures failures;
  private final TestOutcomes suite;
  private final EndingJudge endings;

  public UserJudge(CellRun run, UserCode code) {
    this.run = run;
    transcript = run.transcript();
    contact = new CudaContact(run);
    binding = new BindingApi(new CellFiles(run.build()), code.binding());
    mistakes = new EntryMistakes(run, code, binding);
    loads = new LoadFailures(run, contact, mistakes);
    var stub = new StubRefusals(run, code, contact, binding);
    failures = new Failures(run, contact, mistakes, loads, stub);
    suite = new TestOutcomes(run, failures, stub);
    endings = new EndingJudge(run, code, binding, contact, suite, failures);
  }

  public Verdict verdict() {
    return new HostTrouble(run)
        .jvmDidNotStart()
        .or(this::notCompiled)
        .or(this::wrongMain)
        .or(() -> new ForeignNatives(run).verdict())
        .or(this::tmpFull)
        .or(this::heapFull)
        .or(loads::verdict)
        .or(this::cudaInChildAlone)
        .or(this::brokenGpuState)
        .or(this::deathsAndFailedTests)
        .orElseGet(endings::verdict);
  }

  /** Empty unless the program ran tests. */
  public Optional<TestCounts> tests() {
    return suite.ran() ? Optional.of(suite.counts()) : Optional.empty();
  }

  private Optional<Verdict> notCompiled() {
    Optional<Transcript.CompileError> error = transcript.firstCompileError();
    if (error.isPresent()) {
      return Optional.of(new CompileErrors(run, binding, mistakes, error.get()).verdict());
    } else if (run.stage() != Stage.BUILD) {
      return Optional.empty();
    }
    String trouble = "The compiler itself failed: " + run.explainOutput().evidence();
    return Optional.of(new Verdict.Errored(trouble, Verdict.READ_THE_LOG, true));
  }

  private Optional<Verdict> wrongMain() {
    return transcript
        .last(Event.MISTAKE)
        .map(text -> new Verdict.Errored(text, "Correct the workload's main in the matrix file."));
  }

  /** A binding that cannot unpack its natives fails in words that do not tell why. */
  private Optional<Verdict> tmpFull() {
    boolean wentWrong =
        !run.succeeded() || transcript.has(Event.DIED, Event.UNUSABLE, Event.TEST_FAILED);
    return wentWrong && transcript.has(Event.TMP_FULL)
        ? Optional.of(new LimitReached(run).tmp())
        : Optional.empty();
  }

  /** A thread has died, and there was no memory left to tell more. */
  private Optional<Verdict> heapFull() {
    return transcript.has(Event.HEAP_FULL) && !transcript.has(Event.DIED)
        ? Optional.of(new LimitReached(run).heap("java.lang.OutOfMemoryError"))
        : Optional.empty();
  }

  /** Nobody sees which threads die in a child, or what it would load after the stub's refusal. */
  private Optional<Verdict> cudaInChildAlone() {
    return contact
        .openedByChild()
        .filter(library -> !contact.askedForDevice())
        .map(
            library ->
                new Verdict.Errored(
                    "The program uses "
                        + library
                        + " in a child process, which envmatrix cannot judge.",
                    "Make the child's class the workload's main, or call it in the same JVM."));
  }

  private Optional<Verdict> brokenGpuState() {

    return contact
        .fatalDriverError()
        .map(fault -> run.explain(fault.quote()).orElseGet(() -> run.explain(fault)))
        .map(why -> new Verdict.Fail(Stage.RUN, why));
  }

  /** A true failure counts for more than a mistake or a limit beside it. */
  private Optional<Verdict> deathsAndFailedTests() {
    List<Verdict> verdicts = new ArrayList<>(suite.verdicts());
    List<Thrown> deaths = transcript.thrown(Event.DIED);
    for (Thrown death : deaths) {
      // A program's other threads may have died of the first one's death.
      if (suite.ran() || death.equals(deaths.get(0)) || Failures.isLinkError(death)) {
        failures.verdict(death, "").ifPresent(verdicts::add);
      }
    }
    return verdicts.stream()
        .filter(verdict -> verdict.status() == Status.FAIL)
        .findFirst()
        .or(() -> verdicts.stream().findFirst());
  }
}
