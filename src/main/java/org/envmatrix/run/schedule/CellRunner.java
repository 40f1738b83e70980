package org.envmatrix.run.schedule;

import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.envmatrix.IoFailures;
import org.envmatrix.engine.EngineException;
import org.envmatrix.engine.Launch;
import org.envmatrix.engine.Limits;
import org.envmatrix.engine.Observation;
import org.envmatrix.image.assembly.Build;
import org.envmatrix.image.layer.Layer;
import org.envmatrix.matrix.Cell;
import org.envmatrix.redact.Secrets;
import org.envmatrix.run.Events;
import org.envmatrix.run.judge.FollowUps;
import org.envmatrix.run.judge.Judge;
import org.envmatrix.run.judge.evidence.CellRun;
import org.envmatrix.run.judge.evidence.CellRun.Setting;
import org.envmatrix.run.judge.evidence.Event;
import org.envmatrix.run.judge.evidence.Observations;
import org.envmatrix.run.judge.evidence.Transcript;
import org.envmatrix.run.prepare.NotCompiled;
import org.envmatrix.run.prepare.Preparation;
import org.envmatrix.storage.Cache;
import org.envmatrix.storage.CacheFolder;
import org.envmatrix.storage.SealedFiles;
import org.envmatrix.verdict.Attempt;
import org.envmatrix.verdict.CellResult;
import org.envmatrix.verdict.Host;
import org.envmatrix.verdict.Origin;
import org.envmatrix.verdict.Status;
import org.envmatrix.verdict.Verdict;
import org.jspecify.annotations.Nullable;

/** Gets single cells their results, from a saved observation or a new one. Safe for threads. */
public final class CellRunner {
  private final OpenEngine opened;
  private final Preparation preparation;
  private final SealedFiles observations;
  private final Events events;

  /** Cells that need nothing of their CUDA are all the same cell, which then runs once. */
  private final Set<String> savedInThisRun = ConcurrentHashMap.newKeySet();

  private final Cache cache;
  private final Map<Gpu, Integer> load = new HashMap<>();

  CellRunner(OpenEngine opened, Cache cache, Events events) {
    this.opened = opened;
    this.preparation = new Preparation(opened.engine(), cache);
    this.observations = new SealedFiles(cache.folder(CacheFolder.OBSERVATIONS));
    this.events = events;
    this.cache = cache;
  }

  /**
   * @param rerun whether to pass over a saved observation
   * @param sharers how many cells run at once
   */
  CellResult result(Cell cell, Build planned, boolean rerun, int sharers)
      throws EngineException, IOException, InterruptedException {
    Build build;
    try {
      build = preparation.ready(planned);
    } catch (NotCompiled e) {
      Host host = opened.hosts().get(0);
      var run =
          new CellRun(
              new Setting(cache, cell, planned, host, Limits.DEFAULT),
              new Observations(e.observation()));
      return new Judge(run).result(planned.image().digest(), now(), false);
    }
    String image = build.image().digest();
    Optional<CellResult> saved = rerun ? Optional.empty() : reuse(cell, build, image);
    return saved.isPresent() ? saved.get() : run(cell, build, image, sharers);
  }

  private Optional<CellResult> reuse(Cell cell, Build build, String image) throws IOException {
    for (Host host : opened.hosts()) {
      String key = key(image, build, host);
      SavedObservation dated = observations.find(key, SavedObservation.TYPE).orElse(null);
      if (dated != null) {
        // A cell that reached a limit is never saved, so no verdict here names one.
        var run =
            new CellRun(
                new Setting(cache, cell, build, host, Limits.DEFAULT), dated.observations());
        CellResult result =
            new Judge(run).result(image, dated.date(), !savedInThisRun.contains(key));
        if (result.verdict().reusable()) {
          return Optional.of(result);
        }
      }
    }
    return Optional.empty();
  }

  private CellResult run(Cell cell, Build build, String image, int sharers)
      throws EngineException, InterruptedException {
    Gpu gpu = takeGpu();
    try {
      Launch launch = opened.launch(build.program().jvms().get(0), gpu, sharers);
      Observation seen = opened.engine().run(build.image(), launch);
      Host host = asSeen(opened.host(gpu), new Transcript(seen.output()));
      CellRun run =
          FollowUps.after(
              seen,
              new Setting(cache, cell, build, host, launch.limits()),
              program -> opened.engine().run(build.image(), opened.launch(program, gpu, sharers)));
      CellResult result = new Judge(run).result(image, now(), false);
      if (result.verdict().status() == Status.FAIL
          && !build.image().layers().stream().allMatch(Layer::isStillThere)) {
        throw new EngineException(
            "Files of the cell were removed from the cache while it ran.",
            "Run again. `envmatrix cache prune` is safe beside a run.");
      }
      remember(
          key(image, build, host),
          new SavedObservation(run.observations(), result.attempt().date()),
          result.verdict());
      return result;
    } catch (EngineException e) {
      // An engine that refuses a container may quote its variables.
      var secrets = new Secrets(build.program().usersVariables());
      throw new EngineException(secrets.hide(e.trouble()), secrets.hide(e.remedy()), e);
    } finally {
      release(gpu);
    }
  }

  static CellResult untested(Cell cell, Host host, Verdict verdict) {
    return new CellResult(cell, verdict, host, Attempt.none(now()), Origin.UNKNOWN);
  }

  /** A pool's nodes may differ, so a cell's own word on its GPU and driver beats the probe's. */
  private static Host asSeen(Host probed, Transcript transcript) {
    String expected = probed.gpu();
    if (expected == null) {
      return probed;
    }
    String driver = transcript.driverVersion().orElse(probed.driver());
    String guess = Objects.equals(driver, probed.driver()) ? expected : "an unnamed GPU";
    // The kernel names the card, where CUDA's name goes on to tell which slice of it is used.
    String gpu =
        transcript
            .last(Event.GPU)
            .or(
                () ->
                    transcript
                        .last(Event.GPU_MODEL)
                        .map(card -> expected.startsWith(card) ? expected : card))
            .orElse(guess);
    return new Host(probed.engine(), gpu, driver, probed.pool());
  }

  /** A failure that may not repeat still outdates an earlier pass. An error outdates nothing. */
  private void remember(String key, SavedObservation dated, Verdict verdict) {
    try {
      if (verdict.reusable()) {
        savedInThisRun.add(key);
        observations.save(key, dated);
      } else if (verdict.status() == Status.FAIL) {
        observations.forget(key);
      }
    } catch (IOException e) {
      events.note("A verdict could not be saved for reuse: " + IoFailures.describe(e));
    }
  }

  private String key(String image, Build build, Host host) {
    return SavedObservation.key(image, build.program(), opened.route(), host);
  }

  private synchronized @Nullable Gpu takeGpu() {
    Optional<Gpu> idlest =
        opened.gpus().stream().min(Comparator.comparing(gpu -> load.getOrDefault(gpu, 0)));
    idlest.ifPresent(gpu -> load.merge(gpu, 1, Integer::sum));
    return idlest.orElse(null);
  }

  private synchronized void release(@Nullable Gpu gpu) {
    if (gpu != null) {
      load.merge(gpu, -1, Integer::sum);
    }
  }

  public static String now() {
    return Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
  }
}
