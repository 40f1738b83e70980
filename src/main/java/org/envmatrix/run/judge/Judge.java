package org.envmatrix.run.judge;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.envmatrix.cuda.CudaLibrary;
import org.envmatrix.cuda.Version;
import org.envmatrix.image.oci.BaseImage;
import org.envmatrix.image.plan.UserCode;
import org.envmatrix.run.judge.evidence.CellRun;
import org.envmatrix.run.judge.evidence.Event;
import org.envmatrix.run.judge.evidence.Secrets;
import org.envmatrix.run.judge.evidence.Thrown;
import org.envmatrix.run.judge.evidence.Transcript;
import org.envmatrix.run.judge.user.UserJudge;
import org.envmatrix.verdict.Attempt;
import org.envmatrix.verdict.CellResult;
import org.envmatrix.verdict.Origin;
import org.envmatrix.verdict.TestCounts;
import org.envmatrix.verdict.Verdict;
import org.jspecify.annotations.Nullable;

/** Turns a run of a cell into its result. */
public final class Judge {
  private final CellRun run;

  private final Transcript transcript;
  private final Secrets secrets;
  private final @Nullable UserJudge user;

  public Judge(CellRun run) {

    this.run = run;
    transcript = run.transcript();
    secrets = new Secrets(run.build().program());
    UserCode code = run.build().program().user();
    user = code == null ? null : new UserJudge(run, code);
  }

  public Verdict verdict() {
    return unsound()
        .orElseGet(
            () -> user == null ? new BuiltInJudge(run, transcript).verdict() : user.verdict())
        .edited(secrets.hideCutFrom(this::said));
  }

  /** All of the cell's own words that a finding can come from. */
  private String said() {
    return Stream.of(Event.DIED, Event.UNUSABLE, Event.TEST_FAILED)
        .flatMap(event -> transcript.thrown(event).stream())
        .map(Thrown::text)
        .collect(joining("\n", transcript.log() + "\n", ""));
  }

  /**
   * @param image the digest of the cell's image
   * @param saved whether the observation is an earlier run's
   */
  public CellResult result(String image, String date, boolean saved) {
    TestCounts tests = user == null ? null : user.tests().orElse(null);
    String log = secrets.hide(transcript.log());
    var attempt =
        new Attempt(date, saved, run.seen().millis(), image, transcript.loaded(), log, tests, null);
    UserCode code = run.build().program().user();
    var origin =
        new Origin("", run.build().program().local(), code == null ? null : code.settings());
    return new CellResult(run.cell(), verdict(), run.host(), attempt, origin);
  }

  /** The cell was not what its label says, so whatever happened in it proves nothing. */
  private Optional<Verdict> unsound() {
    return foreignToolkit()
        .or(this::driverOfTheImage)
        .or(
            () ->
                transcript
                    .last(Event.TROUBLE)
                    .map(t -> new Verdict.Errored(t, "Check the recipes.")));
  }

  private Optional<Verdict> foreignToolkit() {
    String release = new Version(run.cell().cuda()).release();
    List<String> files = run.build().image().files();
    return transcript.all(Event.MAPPED).stream()
        .filter(
            path ->
                Transcript.library(path)
                    .filter(library -> !library.isDriver())
                    .filter(library -> !files.contains(path) || !library.mayBelongTo(release))
                    .isPresent())
        .findFirst()
        .or(
            () ->
                transcript
                    .last(Event.TOOLKIT)
                    .filter(v -> !v.equals(release))
                    .map(v -> "NVRTC " + v))
        .map(
            foreign ->
                new Verdict.Errored(
                    "The cell mapped %s, which is not from its CUDA %s."
                        .formatted(foreign, release),
                    user == null
                        ? "Check the recipes, and what the engine mounts into containers."
                        : "Take the jars that bring their own CUDA off the workload's class path."));
  }

  /** A verdict names the host's driver. */
  private Optional<Verdict> driverOfTheImage() {
    BaseImage base = run.build().image().base();
    return transcript.all(Event.MAPPED).stream()
        .filter(path -> base != null && base.libraries().contains(path))
        .filter(path -> Transcript.library(path).filter(CudaLibrary::isDriver).isPresent())
        .findFirst()
        .map(
            path ->
                new Verdict.Errored(
                    "The cell mapped the image's own driver, " + path + ".",
                    "Take it out of the image, or off its library path."));
  }
}
