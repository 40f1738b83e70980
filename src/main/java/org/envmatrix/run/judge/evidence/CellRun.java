package org.envmatrix.run.judge.evidence;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.envmatrix.compat.Installation;
import org.envmatrix.diagnosis.CellFailure;
import org.envmatrix.engine.Limits;
import org.envmatrix.engine.Observation;
import org.envmatrix.engine.Observation.Ending;
import org.envmatrix.image.assembly.Build;
import org.envmatrix.image.assembly.Lacking;
import org.envmatrix.image.plan.Jvm;
import org.envmatrix.image.plan.NativeFile;
import org.envmatrix.matrix.Cell;
import org.envmatrix.storage.Cache;
import org.envmatrix.verdict.Cause;
import org.envmatrix.verdict.Explanation;
import org.envmatrix.verdict.Host;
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
  public static final String READ_THE_LOG = "Read the cell's log.";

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
        || (seen.exitStatus() > 128 && !transcript.has("checks-done"));
  }

  public Stage stage() {
    return transcript.stage().orElse(Stage.LOAD);
  }

  /** The cause that the text shows, if the diagnosis knows one. It never decides a status. */
  public Optional<Explanation> explain(String text) {
    Jvm jvm = build.program().jvm();
    List<String> natives = build.natives().stream().map(NativeFile::fileName).toList();
    var files =
        new Installation(build.image().files(), jvm.libraryPath(), jvm.classPath(), natives);
    var failure = new CellFailure(cell, host, files);
    Optional<Explanation> finding = failure.explain(text);
    if (finding.filter(failure::mayLackMore).isEmpty()) {
      return finding;
    }
    Lacking lacking = lacking();
    return failure.explain(
        text, Stream.concat(lacking.libraries().stream(), lacking.functions().stream()).toList());
  }

  public Lacking lacking() {
    try {
      return Lacking.in(build, cache);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** For a process that ended badly, with nothing to go by but its output. */
  public Explanation explainOutput() {
    return explain(transcript.printed()).orElseGet(this::lastWords);
  }

  private Explanation lastWords() {
    var lines = transcript.printed().lines().map(String::strip).filter(l -> !l.isEmpty()).toList();
    String evidence =
        lines.stream()
            .filter(EXCEPTION.asPredicate())
            .findFirst()
            .or(() -> lines.stream().reduce((earlier, later) -> later))
            .orElse("exit status " + seen.exitStatus());
    return new Explanation(
        crashed() ? Cause.CRASH : Cause.UNKNOWN, oneLine(evidence), READ_THE_LOG);
  }

  /** The start of a text. Secrets go first, since half of one would not be recognised later. */
  public String oneLine(String text) {
    String line = new Secrets(build.program()).hide(text).lines().findFirst().orElse("").strip();
    return line.substring(0, Math.min(line.length(), EVIDENCE_LENGTH));
  }
}
