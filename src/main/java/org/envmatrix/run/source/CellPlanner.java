package org.envmatrix.run.source;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.envmatrix.InputException;
import org.envmatrix.Workers;
import org.envmatrix.binding.Binding;
import org.envmatrix.cuda.Version;
import org.envmatrix.image.local.UserFiles;
import org.envmatrix.image.plan.Blueprint;
import org.envmatrix.image.plan.Blueprints;
import org.envmatrix.image.plan.CellPlan;
import org.envmatrix.matrix.Axis;
import org.envmatrix.matrix.Cell;
import org.envmatrix.matrix.MatrixFile;
import org.envmatrix.packages.lock.Request;
import org.envmatrix.packages.source.NoSuchPackage;
import org.envmatrix.run.ErrorVerdicts;
import org.envmatrix.verdict.Status;
import org.envmatrix.verdict.Untestable;
import org.envmatrix.verdict.Verdict;

/** Plans cells, and pins all that they need on a host with a GPU or without one. */
public final class CellPlanner {
  private static final int PARALLEL_LOOKUPS = 8;

  private final MatrixDefinition definition;
  private final Pinning pinning;
  private final Blueprints blueprints;
  private final Map<Cell, CellPlan> plans = new ConcurrentHashMap<>();

  public CellPlanner(MatrixDefinition definition, Pinning pinning) throws IOException {
    this.definition = definition;
    this.pinning = pinning;
    MatrixFile file = definition.file();
    blueprints =
        new Blueprints(
            definition.recipes(),
            new UserFiles(file.programs(), definition.recipes(), pinning.packages().cache()),
            file.bindings(),
            pinning);
  }

  /** Takes any cell that the definition's recipes and workloads can make, in its matrix or not. */
  public Blueprint plan(Cell cell, boolean stubDriver) throws Untestable {
    pin(blueprints.definingPackages(cell).values().stream().flatMap(List::stream).toList());
    Blueprint blueprint = drafted(cell).blueprint(stubDriver);
    pin(blueprint.requests());
    return blueprint;
  }

  /** The cell that lists a container's GPUs. */
  Blueprint probe() throws Untestable {
    Blueprint probe = blueprints.probe();
    pin(probe.requests());
    return probe;
  }

  /**
   * Looks up side by side all that {@link #plan} will ask about these cells. A version that the
   * matrix file names and that does not exist is the file's mistake.
   *
   * @return an error that keeps some cell from being planned, such as a jar that is not built yet
   */
  Optional<Verdict> prepare(List<Cell> cells) throws InterruptedException {
    Map<Request, Map.Entry<Cell, Axis>> defining = new LinkedHashMap<>();
    for (Cell cell : cells) {
      blueprints
          .definingPackages(cell)
          .forEach(
              (axis, requests) ->
                  requests.forEach(
                      request -> defining.putIfAbsent(request, Map.entry(cell, axis))));
    }
    try (var workers = new Workers(PARALLEL_LOOKUPS)) {
      await(defining.keySet().stream().map(one -> workers.start(() -> pinning.pin(one))));
      defining.forEach(
          (request, value) ->
              pinning
                  .absence(request)
                  .ifPresent(absent -> refuse(value.getKey(), value.getValue(), absent)));
      Optional<Verdict> unplanned =
          await(cells.stream().map(cell -> workers.start(() -> drafted(cell))));
      Set<Request> needed = new HashSet<>(blueprints.probe().requests());
      plans.values().forEach(plan -> needed.addAll(plan.withStub().requests()));
      await(needed.stream().map(one -> workers.start(() -> pinning.pin(one))));
      return unplanned;
    }
  }

  /**
   * Waits for look-ups, and returns the first error. The pinning remembers each failure, so {@link
   * #plan} meets it again. A mistake in a recipe is thrown.
   */
  private static Optional<Verdict> await(Stream<Future<?>> lookUps) throws InterruptedException {
    List<Verdict> obstacles = new ArrayList<>();
    for (Future<?> done : lookUps.toList()) {
      try {
        done.get();
      } catch (ExecutionException e) {
        if (e.getCause() instanceof InputException mistake) {
          throw mistake;
        }
        obstacles.add(ErrorVerdicts.verdict(e));
      }
    }
    return obstacles.stream().filter(verdict -> verdict.status() == Status.ERROR).findFirst();
  }

  /** Only a plan is kept. A cell that has none meets its obstacle again, from the same answers. */
  private CellPlan drafted(Cell cell) throws Untestable {
    CellPlan plan = plans.get(cell);
    if (plan == null) {
      plan = blueprints.of(cell);
      plans.put(cell, plan);
    }
    return plan;
  }

  /** What is known to be absent comes before what could not be looked up. */
  private void pin(List<Request> requests) throws Untestable {
    Untestable obstacle = null;
    for (Request request : requests) {
      try {
        pinning.pin(request);
      } catch (Untestable e) {
        if (e.verdict().status() == Status.SKIPPED) {
          throw e;
        }
        obstacle = Objects.requireNonNullElse(obstacle, e);
      }
    }
    if (obstacle != null) {
      throw obstacle;
    }
  }

  /**
   * With no other release to offer, as for coordinates that name nothing, the cells are skipped.
   */
  private void refuse(Cell cell, Axis axis, NoSuchPackage absent) {
    String key = axis.key(cell.binding());
    String value = cell.get(axis);
    Optional<Binding> binding = definition.recipes().bindings().find(cell.binding());
    List<String> available =
        switch (axis) {
          case JAVA -> absent.available().stream().map(version -> version.split("\\.")[0]).toList();
          case BINDING ->
              binding
                  .map(one -> one.versions().listed())
                  .filter(listed -> !listed.isEmpty())
                  .orElse(absent.available());
          default -> absent.available();
        };
    List<String> nearest = new Version(value).neighbours(available);
    if (!nearest.isEmpty() && !definition.file().cameFromAll(key, value)) {
      throw definition
          .file()
          .badValue(
              key,
              value,
              "%s %s cannot be had. %s. Nearest: %s."
                  .formatted(
                      axis == Axis.BINDING ? binding.orElseThrow().title() : axis.title(),
                      value,
                      absent.getMessage(),
                      String.join(" or ", nearest)));
    }
  }
}
