package org.envmatrix.run.judge.user;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.envmatrix.cuda.CudaLibrary;
import org.envmatrix.run.judge.evidence.CellRun;
import org.envmatrix.run.judge.evidence.HostTrouble;
import org.envmatrix.run.judge.evidence.LeftOutLibrary;
import org.envmatrix.run.judge.evidence.Transcript;
import org.envmatrix.run.judge.evidence.Transcript.Report;
import org.envmatrix.verdict.Cause;
import org.envmatrix.verdict.Explanation;
import org.envmatrix.verdict.Stage;
import org.envmatrix.verdict.Verdict;

/** Libraries that the program uses and that cannot load, whether or not it caught the error. */
record LoadFailures(CellRun run, CudaContact contact, EntryMistakes mistakes) {
  private static final Pattern CANNOT_LOAD =
      Pattern.compile(
          "(?s).*java\\.lang\\.(UnsatisfiedLink|NoSuchMethod|NoSuchField|UnsupportedClassVersion)Error");
  private static final Pattern FAILED_EARLIER =
      Pattern.compile("java\\.lang\\.NoClassDefFoundError: Could not initialize");

  Optional<Verdict> verdict() {
    List<String> reasons = Stream.concat(refusals(), unusableClasses()).distinct().toList();
    if (reasons.isEmpty()) {
      return Optional.empty();
    }
    // The first reason that is the combination's own decides, whatever else went wrong.
    List<String> real = reasons.stream().filter(reason -> notTheCells(reason).isEmpty()).toList();
    if (real.isEmpty()) {
      return notTheCells(reasons.get(0));
    }
    var unknown =
        new Explanation(
            Cause.UNKNOWN, run.oneLine(firstLinkError(real.get(0))), CellRun.READ_THE_LOG);
    return Optional.of(
        new Verdict.Fail(Stage.LOAD, run.explain(String.join("\n", real)).orElse(unknown)));
  }

  /** In the loader's own words. */
  private Stream<String> refusals() {
    return run.transcript().reports("refused").stream()
        .filter(this::matters)
        .map(
            refused ->
                refused.field(3).isEmpty()
                    ? refused.field(4)
                    : "%s: %s: cannot open shared object file: No such file or directory"
                        .formatted(refused.field(0), refused.field(3)))
        .filter(reason -> !reason.isEmpty());
  }

  /** The fields are: the file, what opened it, what it needs, what is missing, and a complaint. */
  private boolean matters(Report refused) {
    String file = refused.field(0);
    Optional<CudaLibrary> missing = CudaLibrary.of(refused.field(3));
    if (missing.filter(CudaLibrary::isDriver).isPresent()) {
      return missing.get().name().equals("cuda") && !isMapped(missing.get());
    } else if (CudaLibrary.of(refused.field(1)).isPresent() || wasOpened(file)) {
      return false; // CUDA's libraries try each other for features that they can do without.
    } else if (file.equals(refused.field(3))) {
      return missing.filter(library -> !isMapped(library)).isPresent(); // It may try several names.
    } else if (!refused.field(3).isEmpty()) {
      return missing.isPresent();
    }
    return Stream.of((file + "," + refused.field(2)).split(","))
        .anyMatch(name -> CudaLibrary.of(name).isPresent());
  }

  private boolean wasOpened(String file) {
    return run.transcript().reports("opened").stream().anyMatch(r -> r.field(0).equals(file));
  }

  private boolean isMapped(CudaLibrary library) {
    return run.transcript().all("mapped").stream()
        .flatMap(path -> Transcript.library(path).stream())
        .anyMatch(other -> other.name().equals(library.name()));
  }

  /** A class that asks for the GPU as it loads fails under the stub for that reason alone. */
  private Stream<String> unusableClasses() {

    return run.transcript().reports("unusable").stream()
        .map(Thrown::of)
        .filter(
            thrown ->
                run.stage() == Stage.LOAD
                    || thrown.cause(CANNOT_LOAD).isPresent()
                    || (thrown.cause(FAILED_EARLIER).isPresent()
                        && !contact.wasRefused()
                        && !run.transcript().has("refused")
                        && !run.transcript().has("died")))
        .map(Thrown::text);
  }

  private Optional<Verdict> notTheCells(String reason) {
    return new HostTrouble(run).in(reason).or(() -> leftOut(reason));
  }

  Optional<Verdict> leftOut(String reason) {
    return LeftOutLibrary.in(run, reason)
        .map(
            library ->
                mistakes.unlisted("The program needs lib" + library.name() + ".", library.name()));
  }

  /**
   * A class that failed once says only that when it is asked again, so the first error is better.
   */
  private String firstLinkError(String otherwise) {
    return run.transcript().reports("died").stream()
        .flatMap(death -> Thrown.of(death).cause(CANNOT_LOAD).stream())
        .findFirst()
        .orElse(otherwise);
  }
}
