package org.envmatrix.run.source;

import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import org.envmatrix.engine.BaseImageStore;
import org.envmatrix.image.assembly.Assembler;
import org.envmatrix.image.assembly.Build;
import org.envmatrix.image.plan.Blueprint;
import org.envmatrix.matrix.Cell;
import org.envmatrix.matrix.Matrix;
import org.envmatrix.packages.Bubblewrap;
import org.envmatrix.packages.Packages;
import org.envmatrix.packages.lock.Pin;
import org.envmatrix.verdict.Untestable;
import org.envmatrix.verdict.Verdict;
import org.jspecify.annotations.Nullable;

/** Cells assembled from a project's recipes and its locked packages. */
public final class RecipeSource implements CellSource {

  private final Matrix matrix;
  private final Pinning pinning;
  private final Packages packages;
  private final CellPlanner planner;
  private final LockKeeper keeper;
  private final BaseImages bases;
  private final Assembler assembler;

  private RecipeSource(MatrixDefinition definition, Matrix matrix, Pinning pinning)
      throws IOException {
    this.matrix = matrix;
    this.pinning = pinning;
    packages = pinning.packages();
    planner = new CellPlanner(definition, pinning);
    bases = new BaseImages(definition, matrix.cells(), pinning);
    keeper =
        new LockKeeper(
            pinning.lock(), pinning.locking(), definition.file().path(), bases, pinning.events());
    assembler = new Assembler(packages.cache(), packages, pinning.lock(), pinning.events());
  }

  /**
   * Brings the lock up to date, which may use the network, and downloads no toolkit yet.
   *
   * @param matrix the definition's matrix, or a part of it
   */
  public static RecipeSource open(MatrixDefinition definition, Matrix matrix, Pinning pinning)
      throws IOException, InterruptedException {
    var source = new RecipeSource(definition, matrix, pinning);
    source.keeper.save(pinning, source.planner.prepare(matrix.cells()).orElse(null));
    return source;
  }

  /** What the cache lacks of the lock's packages. Empty if some could not be looked up. */
  public OptionalLong downloadBytes() {
    return pinning.trouble().isPresent() || packages.offline()
        ? OptionalLong.empty()
        : OptionalLong.of(
            pinning.lock().pins().stream()
                .filter(packages::needsDownload)
                .mapToLong(Pin::size)
                .sum());
  }

  @Override
  public boolean needsDocker() {
    return matrix.cells().stream().anyMatch(bases::covers);
  }

  @Override
  public Matrix matrix() {
    return matrix;
  }

  @Override
  public String fileName() {
    return keeper.matrixFile().getFileName().toString();
  }

  @Override
  public Path bubblewrap() throws IOException, InterruptedException {
    return Bubblewrap.fetch(packages);
  }

  @Override
  public CompletableFuture<Build> probe() {
    try {
      return assembler.assemble(List.of(planner.probe())).get(0);
    } catch (Untestable e) {
      return CompletableFuture.failedFuture(e);
    }
  }

  @Override
  public Map<Cell, CompletableFuture<Build>> builds(
      boolean stubDriver, @Nullable BaseImageStore engine) throws InterruptedException {
    if (engine != null) {
      keeper.pinImages(engine);
    }
    Map<Cell, CompletableFuture<Build>> builds = new LinkedHashMap<>();
    Map<Cell, Blueprint> possible = new LinkedHashMap<>();
    for (Cell cell : matrix.cells()) {
      try {
        if (engine == null && bases.covers(cell)) {
          throw new Untestable(
              new Verdict.Errored(
                  "The base %s is a registry image or a Dockerfile, which only the docker engine runs."
                      .formatted(cell.base()),
                  "Start Docker or Podman and give --engine docker, or use an assembled base such as glibc-2.34."));
        }
        possible.put(cell, planner.plan(cell, stubDriver));
        builds.put(cell, new CompletableFuture<>()); // Holds the cell's place in the order.
      } catch (Untestable e) {
        builds.put(cell, CompletableFuture.failedFuture(e));
      }
    }
    var started = assembler.assemble(possible.values()).iterator();
    for (Cell cell : possible.keySet()) {
      CompletableFuture<Build> build = started.next();
      builds.put(
          cell,
          engine != null && bases.covers(cell)
              ? build.thenCombine(bases.start(cell, engine), Build::on)
              : build);
    }
    return builds;
  }

  @Override
  public void close() {
    bases.close();
    assembler.close();
  }
}
