package org.envmatrix.run.judge.user;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.envmatrix.cuda.CudaLibrary;
import org.envmatrix.cuda.Version;
import org.envmatrix.diagnosis.CellFailure;
import org.envmatrix.image.plan.Fault;
import org.envmatrix.run.judge.evidence.CellRun;
import org.envmatrix.run.judge.evidence.Event;
import org.envmatrix.run.judge.evidence.HostTrouble;
import org.envmatrix.run.judge.evidence.LeftOutLibrary;
import org.envmatrix.run.judge.evidence.Load;
import org.envmatrix.run.judge.evidence.Thrown;
import org.envmatrix.run.judge.evidence.Transcript;
import org.envmatrix.verdict.Explanation;
import org.envmatrix.verdict.Finding;
import org.envmatrix.verdict.LoadFinding.MissingLibrary;
import org.envmatrix.verdict.RunFinding;
import org.envmatrix.verdict.Stage;
import org.envmatrix.verdict.Verdict;

/**
 * Libraries that the program uses and that cannot load, whether or not it caught the error.
 *
 * @param untriedToo whether those count that only the harness has tried, after the program's end
 */
record LoadFailures(CellRun run, EntryMistakes mistakes, boolean untriedToo) {
  private static final Pattern CANNOT_LOAD =
      Pattern.compile(
          "(?s).*java\\.lang\\.(UnsatisfiedLink|NoSuchMethod|NoSuchField|UnsupportedClassVersion)Error");
  private static final Pattern DRIVER_FUNCTION = Pattern.compile("undefined symbol: cu[A-Z]");
  private static final Pattern FAILED_EARLIER =
      Pattern.compile("java\\.lang\\.NoClassDefFoundError: Could not initialize");

  /** The first reason that is the combination's own decides, whatever else went wrong. */
  Optional<Verdict> verdict() {
    List<Load> refusals = run.transcript().loads().stream().filter(this::matters).toList();
    List<MissingLibrary> absent =
        refusals.stream().filter(load -> !load.missing().isEmpty()).map(this::missing).toList();
    List<String> said =
        Stream.concat(
                refusals.stream().filter(load -> load.missing().isEmpty()).map(Load::complaint),
                unusableClasses())
            .filter(text -> !text.isEmpty())
            .toList();

    List<String> messages = said.stream().filter(text -> notTheCells(text).isEmpty()).toList();
    List<Finding> findings = new ArrayList<>(CellFailure.read(String.join("\n", messages)));
    absent.stream().filter(library -> notTheCells(library).isEmpty()).forEach(findings::add);
    if (messages.isEmpty() && findings.isEmpty()) {
      return absent.stream()
          .findFirst()
          .flatMap(this::notTheCells)
          .or(() -> said.stream().findFirst().flatMap(this::notTheCells));
    }
    Explanation why =
        run.explain(findings.stream().map(run::hidden).toList())
            .orElseGet(() -> run.explain(firstLinkError(messages.get(0))));
    return Optional.of(new Verdict.Fail(Stage.LOAD, why));
  }

  private boolean counts(int position) {
    return untriedToo
        || run.transcript().reports(Event.ENDED).stream()
            .noneMatch(end -> end.position() < position);
  }

  private MissingLibrary missing(Load refused) {
    boolean itself = refused.file().equals(refused.missing());
    return new MissingLibrary(refused.missing(), itself ? List.of() : List.of(refused.file()));
  }

  private Optional<Verdict> notTheCells(MissingLibrary library) {
    return new HostTrouble(run)
        .in(library)
        .or(() -> LeftOutLibrary.among(run, List.of(library)).map(this::unlisted))
        .or(() -> otherCudnn(library))
        .or(() -> otherFolder(library));
  }

  /** The loader would have found it by its name alone. */
  private Optional<Verdict> otherFolder(MissingLibrary missing) {
    boolean onThePath =
        run.build().program().jvm().libraryPath().stream()
            .map(folder -> folder + "/" + missing.name())
            .anyMatch(run.build().image().files()::contains);
    return onThePath && missing.neededBy().isEmpty() && run.cell().fault().equals(Fault.NONE.word())
        ? Optional.of(
            new Verdict.Errored(
                "The program opens " + missing.name() + " in a folder that the cell does not have.",
                "Open it by its name alone, or run on a base image that has CUDA in that folder."))
        : Optional.empty();
  }

  /** No import has told which cuDNN the program wants, so the cell's was our choice. */
  private Optional<Verdict> otherCudnn(MissingLibrary missing) {
    boolean ourChoice =
        run.asBuilt().isPresent()
            && missing.neededBy().isEmpty()
            && run.cell().cudnn().isEmpty()
            && run.build().image().base() == null;
    return CudaLibrary.of(missing.name())
        .filter(
            library ->
                ourChoice && library.family().equals("cudnn") && !library.version().isEmpty())
        .map(
            library ->
                new Verdict.Errored(
                    "The program opens " + missing.name() + ", and the cell has another cuDNN.",
                    "Add 'cudnn: %s' to the matrix."
                        .formatted(new Version(library.version()).major())));
  }

  private Optional<Verdict> notTheCells(String message) {
    return new HostTrouble(run).in(message).or(() -> leftOut(message));
  }

  private boolean matters(Load load) {
    Optional<CudaLibrary> missing = CudaLibrary.of(load.missing());
    if (!load.refused() || !counts(load.position())) {
      return false;
    } else if (missing.filter(CudaLibrary::isDriver).isPresent()) {
      return missing.get().name().equals("cuda") && !isMapped(missing.get());
    } else if (CudaLibrary.of(load.opener()).isPresent()
        || run.transcript().wasOpened(load.file())
        || new OwnNatives(run).hasOtherBuildOf(load.file())) {
      return false; // CUDA's libraries try each other for features that they can do without.
    } else if (load.file().equals(load.missing())) {
      return missing.filter(library -> !wasFoundByAnotherName(library, load)).isPresent();
    }
    // The driver is loaded before the program starts, and so is never among what a native needs.
    return load.missing().isEmpty()
        ? load.concernsCuda() || DRIVER_FUNCTION.matcher(load.complaint()).find()
        : missing.isPresent();
  }

  /** Another version may also be mapped just because some other code has asked for that. */
  private boolean wasFoundByAnotherName(CudaLibrary library, Load refused) {
    Stream<String> openedLater =
        run.transcript().loads().stream()
            .filter(load -> !load.refused() && load.position() > refused.position())
            .map(Load::file);
    return isMapped(library)
        && (isOfTheCell(library)
            || Stream.concat(openedLater, run.transcript().all(Event.CALLED).stream())
                .flatMap(file -> CudaLibrary.of(file).stream())
                .anyMatch(other -> other.name().equals(library.name())));
  }

  /** The CUDA release fixes the version of each library but cuDNN. */
  private boolean isOfTheCell(CudaLibrary library) {
    if (!library.family().equals("cudnn") || library.version().isEmpty()) {
      return library.mayBelongTo(new Version(run.cell().cuda()).release());
    }
    return mapped(library)
        .anyMatch(other -> new Version(other.version()).within(library.version()));
  }

  private boolean isMapped(CudaLibrary library) {
    return mapped(library).findAny().isPresent();
  }

  private Stream<CudaLibrary> mapped(CudaLibrary library) {
    return run.transcript().all(Event.MAPPED).stream()
        .flatMap(path -> Transcript.library(path).stream())
        .filter(other -> other.name().equals(library.name()));
  }

  /** A class that asks for the GPU as it loads fails under the stub for that reason alone. */
  private Stream<String> unusableClasses() {
    return run.transcript().thrown(Event.UNUSABLE).stream()
        // Once the harness's own try has failed, a further class may have failed by that.
        .takeWhile(thrown -> counts(thrown.position()) || thrown.cause(FAILED_EARLIER).isPresent())
        .filter(
            thrown ->
                run.stage() == Stage.LOAD
                    || thrown.cause(CANNOT_LOAD).isPresent()
                    || (thrown.cause(FAILED_EARLIER).isPresent()
                        && !run.calls().wasRefused()
                        && !run.transcript().has(Event.REFUSED, Event.DIED)))
        .map(Thrown::text);
  }

  Optional<Verdict> leftOut(String message) {
    return LeftOutLibrary.among(run, CellFailure.read(message)).map(this::unlisted);
  }

  private Verdict unlisted(CudaLibrary library) {
    return mistakes.unlisted("The program needs lib" + library.name() + ".", library.name());
  }

  /**
   * A class that failed once says only that when it is asked again, so the first error is better.
   */
  private Finding firstLinkError(String otherwise) {
    String error =
        run.transcript().thrown(Event.DIED).stream()
            .flatMap(death -> death.cause(CANNOT_LOAD).stream())
            .findFirst()
            .orElse(otherwise);
    return new RunFinding.UnknownException(run.oneLine(error));
  }
}
