package org.envmatrix.image.layer;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.envmatrix.packages.lock.Request;

/** How to make one layer. Equal plans with equal packages make equal layers. */
public interface LayerPlan {
  /** The packages that it is made of. */
  default List<Request> requests() {
    return List.of();
  }

  /** Everything else that decides the layer's content, as a value that JSON can hold. */
  Object identity();

  /** Which of a package's files it takes, so that the others need not be unpacked. */
  default Predicate<Path> wanted(Request request) {
    return file -> true;
  }

  /**
   * Writes the layer's files.
   *
   * @param root an empty folder that stands for the root of the cell
   * @param unpacked the folder of each of {@link #requests}, on the same file system
   */
  void fill(Path root, Map<Request, Path> unpacked) throws IOException;
}
