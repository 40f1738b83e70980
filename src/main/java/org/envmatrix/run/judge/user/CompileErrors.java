package org.envmatrix.run.judge.user;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.envmatrix.binding.Bindings;
import org.envmatrix.binding.release.ApiTable;
import org.envmatrix.project.classes.JavaSource;
import org.envmatrix.run.judge.evidence.CellFiles;
import org.envmatrix.run.judge.evidence.CellRun;
import org.envmatrix.run.judge.evidence.Transcript;
import org.envmatrix.run.judge.evidence.Transcript.CompileError;
import org.envmatrix.verdict.RunFinding;
import org.envmatrix.verdict.Stage;
import org.envmatrix.verdict.Verdict;

/**
 * Judges the compiler's first error, since later ones often follow from it. It is a failure only if
 * another release of the binding or of Java could compile the line.
 */
final class CompileErrors {
  private static final Pattern NEWER_LANGUAGE =
      Pattern.compile(
          "feature\\.not\\.supported|preview\\.feature|wrong version|symbol: class var,");
  private static final Pattern PACKAGE = Pattern.compile("package ([\\w.]+) does not exist");
  private static final Pattern SYMBOL = Pattern.compile("symbol: (?:\\w+ )?(?:<\\S+>)?([\\w$]+)");
  private static final Pattern SCOPE =
      Pattern.compile("location: (?:class|interface|package|.* of type) ([\\w.$]+)");
  private static final Pattern IN_AN_ARRAY = Pattern.compile("location: .*\\[]$");
  private static final Pattern STATIC_IMPORT =
      Pattern.compile("\\s*import\\s+static\\s+([\\w.]+)\\.\\w+");

  /** A call that fits neither a method's only form nor any of several. */
  private static final List<Pattern> MISFITS =
      List.of(
          Pattern.compile(
              "(?<kind>method|constructor) (?<name>\\w+) in \\w+ (?<owner>[\\w.]+).* cannot be applied.*found: (?<given>.*), reason"),
          Pattern.compile(
              "no suitable (?<kind>\\w+) found for (?<name>\\w+)\\((?<given>.*?)\\), \\w+ (?<owner>[\\w.]+)\\.(<.*?>)?\\w+\\("));

  private final CellRun run;
  private final BindingApi binding;
  private final EntryMistakes mistakes;
  private final OtherReleases others;
  private final CompileError error;
  private final String message;

  CompileErrors(CellRun run, BindingApi binding, EntryMistakes mistakes, CompileError error) {
    this.run = run;
    this.binding = binding;
    this.mistakes = mistakes;
    others = new OtherReleases(new ApiTable(run.cell().binding()), binding);
    this.error = error;
    message = error.message();
  }

  Verdict verdict() {
    Optional<String> absentPackage = group(PACKAGE, message).filter(name -> name.contains("."));
    Optional<String> symbol = group(SYMBOL, message);
    if (NEWER_LANGUAGE.matcher(error.code() + " " + message).find()) {
      return javaTooOld();
    } else if (absentPackage.isPresent()) {
      String name = absentPackage.get();
      if (EntryMistakes.isJavas(name + ".")) {
        return JavaLibrary.hasPackage(name) ? javaTooOld() : invalid("");
      }
      return mistakes.absentClass(name + ".*").orElseGet(() -> changedIf(others.havePackage(name)));
    } else if (symbol.isPresent()) {
      return unresolved(symbol.get());
    }
    return MISFITS.stream()
        .map(pattern -> pattern.matcher(message))
        .filter(Matcher::find)
        .filter(call -> binding.has(binding.binaryName(call.group("owner"))))
        .findFirst()
        .map(this::misfit)
        .orElseGet(() -> invalid(""));
  }

  private Verdict misfit(Matcher call) {
    String given = call.group("given").replaceAll("<[^<>]*>|\\([^()]*\\)", "");
    int count = given.equals("no arguments") ? 0 : StringUtils.countMatches(given, ',') + 1;
    String method = call.group("kind").equals("method") ? call.group("name") : "<init>";
    return changedIf(others.haveForm(call.group("owner"), method, count));
  }

  private Verdict unresolved(String name) {
    String scope = group(STATIC_IMPORT, sourceLine()).or(() -> group(SCOPE, message)).orElse("");
    if (IN_AN_ARRAY.matcher(message).find()) {
      return invalid("");
    } else if (EntryMistakes.isJavas(scope)) {
      boolean later =
          message.contains("symbol: static ")
              ? JavaLibrary.has(scope, name)
              : JavaLibrary.has(scope, name, message.contains("symbol: method "));
      return later ? javaTooOld() : invalid("");
    }
    boolean ofBinding =
        binding.has(binding.binaryName(scope))
            || (binding.owns(scope + ".*") && message.contains("location: package"));
    List<String> scopes = ofBinding ? List.of(scope) : List.copyOf(source().importedOnDemand());
    if (scopes.stream().anyMatch(each -> others.have(each, name))) {
      return apiChanged();
    }
    return scopes.stream()
        .flatMap(each -> binding.namesIn(each).stream())
        .filter(other -> Typos.isTypoOf(name, other))
        .findFirst()
        .map(meant -> invalid(" Did you mean " + meant + "?"))
        .orElseGet(() -> ofBinding ? changedIf(false) : invalid(""));
  }

  private Verdict changedIf(boolean inAnotherRelease) {
    if (inAnotherRelease) {
      return apiChanged();
    }
    if (run.asBuilt().isPresent()) {
      return new Verdict.Errored(
          "The source does not compile: " + evidence(),
          "Correct the line, or the workload's classpath.");
    }
    String title = Bindings.title(run.cell().binding());
    return new Verdict.Errored(
        "The source does not compile with %s %s: %s"
            .formatted(title, run.cell().version(), evidence()),
        others.known().exists()
            ? "Correct the line. No release of %s that envmatrix knows has this.".formatted(title)
            : "Correct the line, or try another release. envmatrix cannot tell whether one has this.");
  }

  private Verdict javaTooOld() {
    return run.failure(Stage.BUILD, new RunFinding.CompileError(true, evidence()));
  }

  private Verdict apiChanged() {
    return run.failure(Stage.BUILD, new RunFinding.CompileError(false, evidence()));
  }

  private Verdict invalid(String hint) {
    return new Verdict.Errored(
        "The source is not valid Java %s: %s".formatted(run.cell().java(), evidence()),
        "Correct it, or choose a later Java." + hint);
  }

  private String evidence() {
    String place = Transcript.fileName(error.file()) + ":" + error.line() + ": ";
    return run.oneLine(error.file().isEmpty() ? message : place + message);
  }

  private String sourceLine() {
    try {
      String text = new String(Files.readAllBytes(file()), UTF_8);
      return text.lines()
          .skip(Math.max(0, Long.parseLong(error.line()) - 1))
          .findFirst()
          .orElse("");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private JavaSource source() {
    try {
      return new JavaSource(file());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Path file() {
    return new CellFiles(run.build()).onHost(error.file()).orElseThrow();
  }

  private static Optional<String> group(Pattern pattern, String text) {
    Matcher match = pattern.matcher(text);
    return match.find() ? Optional.of(match.group(1)) : Optional.empty();
  }
}
