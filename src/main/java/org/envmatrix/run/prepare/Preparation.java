package org.envmatrix.run.prepare;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.envmatrix.engine.Engine;
import org.envmatrix.engine.EngineException;
import org.envmatrix.image.assembly.Build;
import org.envmatrix.image.local.ProgramUses;
import org.envmatrix.image.oci.Image;
import org.envmatrix.image.plan.Program;
import org.envmatrix.project.classes.ClassPath;
import org.envmatrix.project.classes.ProgramUse;
import org.envmatrix.run.judge.evidence.CellFiles;
import org.envmatrix.storage.Cache;

/** Prepares the cells of one run. Safe for threads. */
public final class Preparation {

  private final Compilations compilations;
  private final ProgramUses reader;
  private final Map<List<Object>, ClassPath> classPaths = new HashMap<>();
  private final Map<List<Object>, ProgramUse> uses = new HashMap<>();

  public Preparation(Engine engine, Cache cache) {

    compilations = new Compilations(engine, cache);
    reader = new ProgramUses(cache);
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
  public Build watched(Build build) throws IOException {
    return new Build(build.image(), build.program().using(useOf(build)), build.natives());
  }

  private synchronized ProgramUse useOf(Build build) throws IOException {
    Program program = build.program();
    List<String> call = program.call().args();
    List<String> notFollowed = Objects.requireNonNull(program.user()).binding().entries();
    var files = new CellFiles(build);
    ClassPath found = files.ownClasses();
    try (ClassPath classes =
        classPaths.computeIfAbsent(List.of(found.entries(), notFollowed), key -> found)) {
      List<Object> key = List.of(classes, call);
      ProgramUse use = uses.get(key);
      if (use == null) {
        Map<String, String> checksums = new HashMap<>();
        program.local().forEach((path, sha256) -> checksums.put("/cell/" + path, sha256));
        use =
            files.hasSources()
                ? reader.read(classes, List.of(), call)
                : reader.of(classes, call, checksums, notFollowed);
        uses.put(key, use);
      }
      return use;
    }
  }
}
