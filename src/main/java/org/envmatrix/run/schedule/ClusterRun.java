package org.envmatrix.run.schedule;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.envmatrix.InputException;
import org.envmatrix.Workers;
import org.envmatrix.engine.Engine;
import org.envmatrix.engine.EngineException;
import org.envmatrix.engine.kubernetes.Cluster;
import org.envmatrix.engine.kubernetes.ClusterSettings;
import org.envmatrix.image.assembly.Build;
import org.envmatrix.matrix.Cell;
import org.envmatrix.matrix.NodePool;
import org.envmatrix.run.Events;
import org.envmatrix.run.Settings;
import org.envmatrix.run.source.CellSource;
import org.envmatrix.storage.Cache;
import org.envmatrix.verdict.CellResult;
import org.envmatrix.verdict.Host;
import org.jspecify.annotations.Nullable;

/** Runs a matrix on each node pool of a Kubernetes cluster, all pools at once. */
final class ClusterRun {
  private final CellSource source;
  private final Settings settings;
  private final Cache cache;
  private final Events events;
  private final List<NodePool> pools;
  private @Nullable Map<Cell, CompletableFuture<Build>> builds;

  ClusterRun(CellSource source, Settings settings, Cache cache, Events events) {
    this.source = source;
    this.cache = cache;
    this.events = events;
    pools = source.matrix().nodes().isEmpty() ? List.of(NodePool.ANY) : source.matrix().nodes();
    Map<String, String> env = new HashMap<>(settings.env());
    env.remove(OpenEngine.VISIBLE); // It names this machine's GPUs, not the cluster's.
    int jobs = settings.jobs() > 0 ? settings.jobs() : ClusterSettings.DEFAULT_JOBS;
    this.settings =
        new Settings(
            settings.engine(), settings.gpu(), jobs, settings.rerun(), settings.cluster(), env);
  }

  List<CellResult> run() throws InterruptedException {
    Settings.ClusterChoice where = settings.cluster();
    if (where == null) {
      throw new InputException(
          "--engine kubernetes needs a registry that the cluster can pull from. Give --registry"
              + " HOST[/REPOSITORY], or set ENVMATRIX_REGISTRY.");
    }
    events.running(pools.size() * source.matrix().cells().size());
    var how =
        new ClusterSettings(where.registry(), where.context(), where.namespace(), settings.jobs());
    try (Cluster cluster = Cluster.open(how, settings.env())) {
      return onEachPool(cluster);
    } catch (EngineException e) {
      return pools.stream().flatMap(pool -> untested(pool, e).stream()).toList();
    }
  }

  private List<CellResult> onEachPool(Cluster cluster) throws InterruptedException {
    try (var workers = new Workers(pools.size())) {
      var runs =
          pools.stream()
              .map(pool -> workers.start(() -> on(pool, cluster.engine(pool, events::note))))
              .toList();
      List<CellResult> cells = new ArrayList<>();
      for (Future<List<CellResult>> run : runs) {
        cells.addAll(run.get());
      }
      return cells;
    } catch (ExecutionException e) {
      throw new IllegalStateException(e);
    }
  }

  private List<CellResult> on(NodePool pool, Engine engine) throws InterruptedException {
    try {
      OpenEngine opened = OpenEngine.on(engine, name(pool), settings, source);
      opened.announce("on the pool " + pool.name(), events);
      return new MatrixRun(opened, cache, events).run(builds(opened), settings);
    } catch (EngineException e) {
      return untested(pool, e);
    }
  }

  /** Either every pool has a GPU or none is used, so all run the same images. */
  private synchronized Map<Cell, CompletableFuture<Build>> builds(OpenEngine opened)
      throws InterruptedException {
    if (builds == null) {
      builds = opened.builds(source);
    }
    return builds;
  }

  private List<CellResult> untested(NodePool pool, EngineException why) {
    return MatrixRun.untested(source, new Host("kubernetes", null, null, name(pool)), why, events);
  }

  private @Nullable String name(NodePool pool) {
    return source.matrix().nodes().isEmpty() ? null : pool.name();
  }
}
