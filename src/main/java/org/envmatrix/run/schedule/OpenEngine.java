package org.envmatrix.run.schedule;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.envmatrix.engine.Engine;
import org.envmatrix.engine.EngineException;
import org.envmatrix.engine.GpuAccess;
import org.envmatrix.engine.Launch;
import org.envmatrix.engine.Limits;
import org.envmatrix.engine.Observation;
import org.envmatrix.image.assembly.Build;
import org.envmatrix.image.plan.Program;
import org.envmatrix.matrix.Cell;
import org.envmatrix.run.ErrorVerdicts;
import org.envmatrix.run.Events;
import org.envmatrix.run.Settings;
import org.envmatrix.run.Settings.GpuChoice;
import org.envmatrix.run.judge.evidence.Event;
import org.envmatrix.run.judge.evidence.Transcript;
import org.envmatrix.run.source.CellSource;
import org.envmatrix.verdict.Host;
import org.jspecify.annotations.Nullable;

/**
 * An engine, and the GPUs that really reach its containers.
 *
 * @param route null exactly if there are no GPUs
 * @param pool null unless the engine is one of a matrix file's node pools
 */
public record OpenEngine(
    Engine engine, @Nullable String route, List<Gpu> gpus, @Nullable String pool)
    implements AutoCloseable {
  static final String VISIBLE = "CUDA_VISIBLE_DEVICES";

  OpenEngine announce(String why, Events events) {
    String names = String.join(", ", gpus.stream().map(Gpu::name).toList());
    String use =
        gpus.isEmpty()
            ? "No GPU is used, so a cell that works is \"loads\", not \"pass\"."
            : "GPU: %s, driver %s, through %s.".formatted(names, gpus.get(0).driver(), route);
    events.note("Engine: %s, %s. %s".formatted(engine.name(), why, use));
    if (!engine.unenforcedLimits().isEmpty()) {
      events.note("Here it cannot limit " + String.join("; ", engine.unenforcedLimits()) + ".");
    }
    return this;
  }

  /** Tries each way to the GPUs. A GPU that is there and cannot be reached is an exception. */
  public static OpenEngine on(
      Engine engine, @Nullable String pool, Settings settings, CellSource source)
      throws EngineException, InterruptedException {
    if (settings.gpu() == GpuChoice.NONE) {
      return new OpenEngine(engine, null, List.of(), pool);
    }
    GpuAccess access = engine.gpuAccess();
    List<String> attempts = new ArrayList<>();
    for (String route : access.routes()) {
      Build probe = probe(source);
      try {
        return new OpenEngine(
            engine, route, list(engine, probe, route, settings.env().get(VISIBLE)), pool);
      } catch (EngineException e) {
        attempts.add(" Through " + route + ": " + e.trouble());
      }
    }
    if (access.sign() != null) {
      throw new EngineException(
          "There is a GPU (%s), but none reaches the %s engine's containers.%s"
              .formatted(access.sign(), engine.name(), String.join("", attempts)),
          access.remedy() + " To test without the GPU, give --gpu none.");
    } else if (settings.gpu() == GpuChoice.REQUIRED) {
      throw new EngineException(
          "--gpu required is set, but the %s engine finds no GPU.".formatted(engine.name()),
          access.remedy());
    }
    return new OpenEngine(engine, null, List.of(), pool);
  }

  private static Build probe(CellSource source) throws EngineException, InterruptedException {
    try {
      return source.probe().get();
    } catch (ExecutionException e) {
      var verdict = ErrorVerdicts.verdict(e);
      throw new EngineException(
          String.valueOf(verdict.evidence()), String.valueOf(verdict.remedy()), e);
    }
  }

  /** The caller's CUDA_VISIBLE_DEVICES holds for cells too, as schedulers such as Slurm expect. */
  private static List<Gpu> list(Engine engine, Build probe, String route, @Nullable String visible)
      throws EngineException, InterruptedException {
    Observation seen =
        engine.run(probe.image(), launch(probe.program(), Limits.DEFAULT, route, visible));
    var transcript = new Transcript(seen.output());
    if (seen.exitStatus() != 0 || !transcript.metGpu()) {
      String complaint =
          seen.output()
              .lines()
              .filter(line -> line.matches(".*(CudaException|cannot open shared object).*"))
              .map(line -> line.replaceFirst(".*(CudaException|\\.so): ", ""))
              .findFirst()
              .orElse("the probe found no GPU, and ended with status " + seen.exitStatus());
      throw new EngineException(
          complaint + (visible == null ? "." : " (%s is \"%s\").".formatted(VISIBLE, visible)), "");
    }
    List<Gpu> gpus = new ArrayList<>();
    for (String name : transcript.all(Event.GPU)) {
      int ordinal = gpus.size();
      String selector = visible == null ? "" + ordinal : visible.split(",")[ordinal].strip();
      gpus.add(new Gpu(name, transcript.driver(), selector));
    }
    return gpus;
  }

  /** Starts on the source's cells, as this engine runs them. */
  public Map<Cell, CompletableFuture<Build>> builds(CellSource source) throws InterruptedException {
    return source.builds(gpus.isEmpty(), engine.bases().orElse(null));
  }

  /** For a cell that runs alone, on the first GPU. */
  public Launch launch(Program program) {
    return launch(program, gpus.isEmpty() ? null : gpus.get(0), 1);
  }

  Launch launch(Program program, @Nullable Gpu gpu, int sharers) {
    OptionalLong hostBytes = program.user() == null ? OptionalLong.empty() : engine.memoryBytes();
    Limits limits = CellLimits.of(program, hostBytes, sharers);
    return launch(program, limits, route, gpu == null ? null : gpu.selector());
  }

  private static Launch launch(
      Program program, Limits limits, @Nullable String route, @Nullable String visible) {
    Map<String, String> env = new TreeMap<>(program.environment());
    if (visible != null) {
      env.putIfAbsent(VISIBLE, visible);
    }
    List<String> command = program.command(CellLimits.heapOptions(program, limits));
    return new Launch(command, env, limits, program.jvm().withoutGpu() ? null : route);
  }

  Host host(@Nullable Gpu gpu) {
    return gpu == null
        ? new Host(engine.name(), null, null, pool)
        : new Host(engine.name(), gpu.name(), gpu.driver(), pool);
  }

  /** One for each model of GPU, the first GPU's first. */
  public List<Host> hosts() {
    return gpus.isEmpty() ? List.of(host(null)) : gpus.stream().map(this::host).distinct().toList();
  }

  @Override
  public void close() {
    engine.close();
  }
}
