package org.envmatrix.run.prepare;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import org.envmatrix.engine.Engine;
import org.envmatrix.engine.EngineException;
import org.envmatrix.engine.Launch;
import org.envmatrix.engine.Limits;
import org.envmatrix.engine.Observation;
import org.envmatrix.image.assembly.Build;
import org.envmatrix.image.layer.Layer;
import org.envmatrix.image.layer.LayerStore;
import org.envmatrix.image.plan.Jvm;
import org.envmatrix.image.plan.Program;
import org.envmatrix.image.plan.UserCell;
import org.envmatrix.run.judge.evidence.CellFiles;
import org.envmatrix.run.judge.evidence.Event;
import org.envmatrix.run.judge.evidence.Transcript;
import org.envmatrix.storage.Cache;
import org.envmatrix.storage.Json;
import org.envmatrix.storage.Sha256;

/**
 * Compiles sources in the first cell that needs them, and keeps the classes as a layer. CUDA has no
 * part in that, so all cells with the same sources, class path and Java share the layer.
 */
final class Compilations {
  private static final String COMPILER = "org.envmatrix.workload.user.SourceCompiler";
  private static final List<String> SHORT_RUN =
      List.of(
          "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xmx3g", "-Xss16m");
  private static final long MILLIS = 10 * 60_000;

  private final Engine engine;
  private final Cache cache;
  private final Map<String, ReentrantLock> locks = new ConcurrentHashMap<>();
  private final Map<String, Layer> layers = new ConcurrentHashMap<>();
  private final Map<String, Observation> rejected = new ConcurrentHashMap<>();

  Compilations(Engine engine, Cache cache) {
    this.engine = engine;
    this.cache = cache;
  }

  Layer classesOf(Build build)
      throws NotCompiled, EngineException, IOException, InterruptedException {
    List<String> inputs =
        new CellFiles(build).compilerInputs().stream().map(Layer::digest).toList();
    String key = Sha256.of(Json.bytes(List.of(COMPILER, inputs, build.program().classPath())));
    ReentrantLock lock = locks.computeIfAbsent(key, unused -> new ReentrantLock());
    lock.lockInterruptibly();
    try {
      Layer layer = layers.get(key);
      if (layer == null) {
        layer = findOrCompile(key, build);
        layers.put(key, layer);
      }
      return layer;
    } finally {
      lock.unlock();
    }
  }

  private Layer findOrCompile(String key, Build build)
      throws NotCompiled, EngineException, IOException, InterruptedException {
    var store = new LayerStore(cache);
    Optional<Layer> kept = store.recall(key);
    if (kept.isPresent()) {
      return kept.get();
    }
    Observation seen = rejected.containsKey(key) ? rejected.get(key) : compile(build);
    var transcript = new Transcript(seen.output());
    var jar = new ByteArrayOutputStream();
    transcript
        .all(Event.CLASSES)
        .forEach(chunk -> jar.writeBytes(Base64.getDecoder().decode(chunk)));
    if (!transcript.all(Event.COMPILED).contains(Integer.toString(jar.size()))) {
      if (transcript.has(Event.COMPILE_ERROR)) {
        rejected.put(key, seen);
      }
      throw new NotCompiled(seen);
    }
    return store.add(
        key,
        root ->
            Files.write(LayerStore.place(root, UserCell.COMPILED.substring(1)), jar.toByteArray()));
  }

  /** None of the workload's own options and variables apply, so they cannot change the classes. */
  private Observation compile(Build build) throws EngineException, InterruptedException {
    Jvm own = build.program().jvm();
    Map<String, String> locale =
        own.env().containsKey("LOCPATH")
            ? Map.of("LC_CTYPE", "C.UTF-8", "LOCPATH", own.env().get("LOCPATH"))
            : Map.of("LC_CTYPE", "C.UTF-8");
    var compiler =
        new Program(
            new Jvm(SHORT_RUN, own.classPath(), List.of(), locale, true), COMPILER, List.of());
    return engine.run(
        build.image(),
        new Launch(
            compiler.command(), compiler.environment(), Limits.DEFAULT.withMillis(MILLIS), null));
  }
}
