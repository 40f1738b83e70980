package org.envmatrix.run.prepare;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.envmatrix.engine.Engine;
import org.envmatrix.engine.EngineException;
import org.envmatrix.image.assembly.Build;
import org.envmatrix.image.local.LocalProgram;
import org.envmatrix.image.oci.Image;
import org.envmatrix.project.classes.ClassPath;
import org.envmatrix.project.classes.ProgramUse;
import org.envmatrix.run.judge.evidence.CellFiles;
import org.envmatrix.storage.Cache;

/** Prepares the cells of one run. Safe for threads. */
public final class Preparation {

  private final Compilations compilations;
  private final Map<List<Path>, ClassPath> classPaths = new HashMap<>();
  private final Map<List<Object>, ProgramUse> uses = new HashMap<>();

  public Preparation(Engine engine, Cache cache) {

    compilations = new Compilations(engine, cache);
  }

  /** A built-in workload is ready as it is. */
  public Build ready(Build planned)
      throws NotCompiled, EngineException, IOException, InterruptedException {
    if (planned.program().user() == null) {
      return planned;
    } else if (!new CellFiles(planned).hasSources()) {
      return watched(planned);
    }
    var layers = new ArrayList<>(planned.image().layers());
    layers.add(compilations.classesOf(planned));
    return watched(
        new Build(new Image(layers, planned.image().base()), planned.program(), planned.natives()));
  }

  /** For a program whose classes are all there. */
  public Build watched(Build build) {
    return new Build(build.image(), build.program().using(useOf(build)), build.natives());
  }

  private synchronized ProgramUse useOf(Build build) {
    List<String> call = build.program().call().args();
    ClassPath found = new CellFiles(build).ownClasses();
    try (ClassPath classes = classPaths.computeIfAbsent(found.entries(), entries -> found)) {
      return uses.computeIfAbsent(
          List.of(classes, call), key -> LocalProgram.useOf(classes, List.of(), call));
    }
  }
}
