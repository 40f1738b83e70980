package org.envmatrix.junit;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.envmatrix.matrix.Axis;
import org.envmatrix.matrix.Cell;
import org.envmatrix.packages.Packages;
import org.envmatrix.run.Events;
import org.envmatrix.run.source.CellSource;
import org.envmatrix.run.source.Locking;
import org.envmatrix.run.source.MatrixDefinition;
import org.envmatrix.run.source.Pinning;
import org.envmatrix.run.source.RecipeSource;
import org.envmatrix.storage.CacheFolder;
import org.envmatrix.storage.Json;
import org.envmatrix.storage.Sha256;
import org.jspecify.annotations.Nullable;

/** The cell of a container that is described in code. Its lock lies in the cache. */
final class DescribedCell {
  private static final String PROGRAM = "program";

  Cell cell;
  final List<String> classPath = new ArrayList<>();
  @Nullable List<String> libraries;
  boolean kernels = true;

  DescribedCell(Cell cell) {
    this.cell = cell;
  }

  CellSource open(Packages packages) throws IOException, InterruptedException {
    Map<String, Object> program = new HashMap<>();
    if (!classPath.isEmpty()) {
      // The class to run is named with each call.
      program.putAll(Map.of("main", "Main", "classpath", classPath));
      if (libraries != null) {
        program.put("libraries", libraries);
      }
      if (!kernels) {
        program.put("kernels", false);
      }
    } else if (libraries != null) {
      throw new IllegalStateException("withLibraries is for your own code: add withCodeOf.");
    }
    Cell one = program.isEmpty() ? cell : cell.with(Axis.WORKLOAD, PROGRAM);
    String name = Sha256.of(Json.bytes(List.of(one, program)));
    Path file =
        packages.cache().folder(CacheFolder.TOOLS).resolve("containers").resolve(name + ".yaml");
    var definition =
        MatrixDefinition.of(
            file, List.of(one), program.isEmpty() ? Map.of() : Map.of(PROGRAM, program));
    return RecipeSource.open(
        definition,
        definition.file().matrix(),
        Pinning.beside(file, Locking.ADD, packages, Events.NONE));
  }
}
