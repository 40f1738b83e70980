package org.envmatrix.run.bundle;

import java.io.IOException;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import org.envmatrix.matrix.Matrix;
import org.envmatrix.packages.Packages;
import org.envmatrix.project.ProjectBuilds;
import org.envmatrix.run.Events;
import org.envmatrix.run.source.CellSource;
import org.envmatrix.run.source.Locking;
import org.envmatrix.run.source.MatrixDefinition;
import org.envmatrix.run.source.Pinning;
import org.envmatrix.run.source.RecipeSource;
import org.envmatrix.storage.Cache;

/** A matrix file or a bundle, and which of its cells are wanted. */
public record InputFile(Path path, UnaryOperator<Matrix> selection) {
  /** Needs no engine, and the network only for a dependency that a project lacks. */
  public Matrix matrix(ProjectBuilds builds) throws IOException {
    if (BundleSource.isBundle(path)) {
      try (CellSource bundle = new BundleSource(path, selection, Cache.open(builds.cache()))) {
        return bundle.matrix();
      }
    }
    return selection.apply(MatrixDefinition.read(path, builds).file().matrix());
  }

  /** A bundle needs no lock and no packages. */
  public CellSource open(Locking locking, Packages packages, Events events)
      throws IOException, InterruptedException {
    if (BundleSource.isBundle(path)) {
      return new BundleSource(path, selection, packages.cache());
    }
    var pinning = Pinning.beside(path, locking, packages, events);
    MatrixDefinition definition = MatrixDefinition.read(path, pinning);
    return RecipeSource.open(definition, selection.apply(definition.file().matrix()), pinning);
  }
}
