package org.envmatrix.run.schedule;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.envmatrix.Workers;
import org.envmatrix.engine.EngineException;
import org.envmatrix.image.assembly.Build;
import org.envmatrix.matrix.Cell;
import org.envmatrix.run.ErrorVerdicts;
import org.envmatrix.run.Events;
import org.envmatrix.run.Settings;
import org.envmatrix.run.source.CellSource;
import org.envmatrix.storage.Cache;
import org.envmatrix.verdict.Cause;
import org.envmatrix.verdict.CellResult;
import org.envmatrix.verdict.Host;
import org.envmatrix.verdict.Verdict;

/** Runs a matrix. A cell starts as soon as its image is ready, while others still download. */
public final class MatrixRun {
  /** A CUDA context takes some hundred megabytes of a GPU's memory. */
  private static final int CELLS_PER_GPU = 8;

  private final OpenEngine opened;
  private final CellRunner runner;
  private final Events events;

  MatrixRun(OpenEngine opened, Cache cache, Events events) {
    this.opened = opened;
    this.runner = new CellRunner(opened, cache, events);
    this.events = events;
  }

  /** Every cell gets a result: whatever goes wrong on our side makes it an {@code error}. */
  public static List<CellResult> run(
      CellSource source, Settings settings, Cache cache, Events events)
      throws InterruptedException {
    List<CellResult> cells =
        settings.engine() == Settings.EngineChoice.KUBERNETES
            ? new ClusterRun(source, settings, cache, events).run()
            : onOneHost(source, settings, cache, events);
    return cells.stream()
        .map(cell -> cell.withOrigin(cell.origin().inFile(source.fileName())))
        .toList();
  }

  private static List<CellResult> onOneHost(
      CellSource source, Settings settings, Cache cache, Events events)
      throws InterruptedException {
    if (!source.matrix().nodes().isEmpty()) {
      events.note("The matrix's nodes are for --engine kubernetes. Here each cell runs once.");
    }
    events.running(source.matrix().cells().size());
    try (OpenEngine opened = new EngineSelection(settings, source, events).open()) {
      return new MatrixRun(opened, cache, events).run(opened.builds(source), settings);
    } catch (EngineException e) {
      return untested(source, new Host(settings.engine().word(), null, null), e, events);
    }
  }

  static List<CellResult> untested(
      CellSource source, Host host, EngineException why, Events events) {
    return source.matrix().cells().stream()
        .map(cell -> CellRunner.untested(cell, host, ErrorVerdicts.verdict(why)))
        .peek(events::finished)
        .toList();
  }

  List<CellResult> run(Map<Cell, CompletableFuture<Build>> builds, Settings settings)
      throws InterruptedException {
    int jobs = settings.jobs() > 0 ? settings.jobs() : defaultJobs();
    int sharers = Math.max(1, Math.min(jobs, builds.size()));
    try (var workers = new Workers(jobs)) {
      Map<Cell, CompletableFuture<CellResult>> started = new LinkedHashMap<>();
      builds.forEach(
          (cell, build) ->
              started.put(
                  cell,
                  build.handleAsync(
                      (b, e) -> firstTry(cell, build, settings.rerun(), sharers), workers)));
      Map<Cell, CellResult> results = new LinkedHashMap<>();
      for (Map.Entry<Cell, CompletableFuture<CellResult>> cell : started.entrySet()) {
        results.put(cell.getKey(), cell.getValue().get());
      }
      for (Map.Entry<Cell, CellResult> cell : results.entrySet()) {
        if (mayBeFromCrowding(cell.getValue())) {
          var build = Objects.requireNonNull(builds.get(cell.getKey()));
          cell.setValue(attempt(cell.getKey(), build, true, 1));
          stopIfInterrupted();
          events.finished(cell.getValue());
        }
      }
      return List.copyOf(results.values());
    } catch (ExecutionException e) {
      throw new IllegalStateException(e);
    }
  }

  private static void stopIfInterrupted() throws InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
  }

  private int defaultJobs() {
    int cores = opened.engine().cellsAtOnce();
    int gpus = opened.gpus().size();
    return gpus == 0 ? cores : Math.min(cores, gpus * CELLS_PER_GPU);
  }

  private CellResult firstTry(
      Cell cell, CompletableFuture<Build> build, boolean rerun, int sharers) {
    CellResult result = attempt(cell, build, rerun, sharers);
    if (!mayBeFromCrowding(result) && !Thread.currentThread().isInterrupted()) {
      events.finished(result);
    }
    return result;
  }

  /** A fault in one cell's rule or engine is that cell's error, and the other results stand. */
  private CellResult attempt(
      Cell cell, CompletableFuture<Build> ready, boolean rerun, int sharers) {
    try {
      return runner.result(cell, ready.get(), rerun, sharers);
    } catch (Exception | LinkageError | AssertionError | StackOverflowError e) {
      if (e instanceof InterruptedException) {
        Thread.currentThread().interrupt();
      }
      return CellRunner.untested(cell, opened.hosts().get(0), ErrorVerdicts.verdict(e));
    }
  }

  /** Other cells may have taken its time, its memory or its GPU, so it gets another try, alone. */
  private static boolean mayBeFromCrowding(CellResult result) {
    Verdict verdict = result.verdict();
    return verdict.cause() == Cause.TIMEOUT
        || (verdict instanceof Verdict.Errored error && error.fromCrowding());
  }
}
