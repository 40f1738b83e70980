package org.envmatrix.run.judge.evidence;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.envmatrix.cuda.CudaLibrary;
import org.envmatrix.diagnosis.CellFailure;
import org.envmatrix.engine.Limits;
import org.envmatrix.engine.Observation;
import org.envmatrix.engine.Observation.Ending;
import org.envmatrix.image.assembly.Build;
import org.envmatrix.image.assembly.ImageLinks;
import org.envmatrix.image.plan.Jvm;
import org.envmatrix.image.plan.NativeFile;
import org.envmatrix.link.LibraryFiles;
import org.envmatrix.matrix.Cell;
import org.envmatrix.storage.Cache;
import org.envmatrix.verdict.Explanation;
import org.envmatrix.verdict.Finding;
import org.envmatrix.verdict.Host;
import org.envmatrix.verdict.LoadFinding;
import org.envmatrix.verdict.RunFinding;
import org.envmatrix.verdict.Stage;
import org.envmatrix.verdict.Verdict;

/**
 * One run of a cell: what it was made of, where and within which limits it ran, and what it did.
 *
 * @param cache keeps what has been read from its natives
 */
public record CellRun(
    Cache cache,
    Cell cell,
    Build build,
    Host host,
    Limits limits,
    Observation seen,
    Transcript transcript) {

  /** The hang-up, interrupt, kill and terminate signals, which come from outside a cell. */
  private static final Set<Integer> STOPPED = Set.of(129, 130, 137, 143);

  private static final Set<Integer> ABORTED_OR_FAULTED = Set.of(134, 139);

  private static final Pattern EXCEPTION = Pattern.compile("[\\w.$]+(Exception|Error)\\b");
  private static final int EVIDENCE_LENGTH = 300;

  public CellRun(Cache cache, Cell cell, Build build, Host host, Limits limits, Observation seen) {
    this(cache, cell, build, host, limits, seen, new Transcript(seen.output()));
  }

  public boolean succeeded() {
    return seen.ending() == Ending.EXITED && seen.exitStatus() == 0;
  }

  public Optional<Verdict> stoppedFromOutside() {
    return seen.ending() == Ending.EXITED && STOPPED.contains(seen.exitStatus())
        ? Optional.of(
            new Verdict.Errored(
                "Something outside the cell stopped it with signal "
                    + (seen.exitStatus() - 128)
                    + ".",
                "Check that the host has enough memory, or lower --jobs, and run again.",
                true))
        : Optional.empty();
  }

  /** A JVM that crashes runs no shutdown hook, but a library's destructor can crash after those. */
  private boolean crashed() {
    return ABORTED_OR_FAULTED.contains(seen.exitStatus())
        || (seen.exitStatus() > 128 && !transcript.has(Event.CHECKS_DONE));
  }

  public Stage stage() {
    return transcript.stage().orElse(Stage.LOAD);
  }

  /** The cause that a text from outside shows, if one is known. It never decides a status. */
  public Optional<Explanation> explain(String text) {
    return explain(CellFailure.read(text));
  }

  public Optional<Explanation> explain(List<? extends Finding> findings) {
    return findings.isEmpty() ? Optional.empty() : explainer().explain(findings);
  }

  public Explanation explain(Finding finding) {
    return explainer().explain(finding);
  }

  public Verdict failure(Stage stage, Finding finding) {
    return new Verdict.Fail(stage, explain(finding));
  }

  private CellFailure explainer() {
    Jvm jvm = build.program().jvm();
    var files = new LibraryFiles(build.image().files(), jvm.libraryPath());
    List<String> natives = build.natives().stream().map(NativeFile::fileName).toList();
    return new CellFailure(
        cell, host, new CellFailure.Contents(files, jvm.classPath(), natives, this::lacking));
  }

  /** All that the binding's natives import and the image does not offer. */
  public List<LoadFinding> linked() {
    try {
      return ImageLinks.findings(build, cache);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The same without what only the stub driver lacks. */
  public List<LoadFinding> lacking() {
    return linked().stream()
        .filter(
            finding ->
                !(finding instanceof LoadFinding.MissingFunctions lack
                    && Transcript.library(lack.library())
                        .filter(CudaLibrary::isDriver)
                        .isPresent()))
        .toList();
  }

  /** For a process that ended badly, with nothing to go by but its output. */
  public Explanation explainOutput() {
    return explain(transcript.printed()).orElseGet(() -> explain(lastWords()));
  }

  private Finding lastWords() {
    var lines = transcript.printed().lines().map(String::strip).filter(l -> !l.isEmpty()).toList();
    String quote =
        lines.stream()
            .filter(EXCEPTION.asPredicate())
            .findFirst()
            .or(() -> lines.stream().reduce((earlier, later) -> later))
            .orElse("");
    return new RunFinding.BadEnding(crashed(), seen.exitStatus(), oneLine(quote));
  }

  /** The start of a text. Secrets go first, since half of one would not be recognised later. */
  public String oneLine(String text) {
    String line = new Secrets(build.program()).hide(text).lines().findFirst().orElse("").strip();
    return line.substring(0, Math.min(line.length(), EVIDENCE_LENGTH));
  }
}
