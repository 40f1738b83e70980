package org.envmatrix.run.source;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.envmatrix.engine.BaseImageStore;
import org.envmatrix.image.assembly.Build;
import org.envmatrix.matrix.Cell;
import org.envmatrix.matrix.Matrix;
import org.jspecify.annotations.Nullable;

/**
 * Where a run gets its cells: from recipes and packages, or from a bundle. A cell that cannot be
 * had is a future that fails.
 */
public interface CellSource extends AutoCloseable {

  Matrix matrix();

  /** The name of the matrix file or bundle, without its folder. */
  String fileName();

  /** The bubblewrap that envmatrix pins, for a host that has none. A bundle brings its own. */
  Path bubblewrap() throws IOException, InterruptedException;

  /** The cell that lists a container's GPUs. */
  CompletableFuture<Build> probe();

  /**
   * Starts on every cell of the matrix. The map is in the matrix's order.
   *
   * @param engine without one, the cells on registry images and Dockerfiles fail
   */
  Map<Cell, CompletableFuture<Build>> builds(boolean stubDriver, @Nullable BaseImageStore engine)
      throws InterruptedException;

  /** Whether some cell stands on a registry image or a Dockerfile. */
  default boolean needsDocker() {
    return false;
  }

  @Override
  void close() throws IOException;
}
