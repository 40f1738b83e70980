package org.envmatrix.project;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.envmatrix.InputException;
import org.envmatrix.project.build.BuildModule;
import org.envmatrix.project.build.BuildReader;
import org.envmatrix.project.build.BuildTool;
import org.envmatrix.project.build.Dependency;
import org.envmatrix.project.build.ProjectBuild;
import org.envmatrix.project.build.UnresolvedModule;

/** A project as its last build left it. {@link ProjectBuilds} opens one. */
public final class Project {
  private final ProjectBuild build;
  private final BuildReader reader;
  private final Path cache;

  Project(ProjectBuild build, BuildReader reader, Path cache) {
    this.build = build;
    this.reader = reader;
    this.cache = cache;
  }

  public BuildTool tool() {
    return build.tool();
  }

  /** The folder at the top of the whole build. */
  Path folder() {
    return Files.isDirectory(build.root()) ? build.root() : build.root().resolveSibling("");
  }

  /** Those that resolve. There is at least one. */
  public List<BuildModule> modules() {
    return build.modules();
  }

  /** Those that are left out of {@link #modules}. */
  public List<UnresolvedModule> unresolved() {
    return build.unresolved();
  }

  /** As the tool has it for the module's tests or programs, without jars for other platforms. */
  public List<Path> classPath(BuildModule module, boolean tests) {
    return module.sourceSet(tests).classPath().stream().filter(Files::exists).distinct().toList();
  }

  /** What that class path has from outside the module, in its order. */
  public List<Dependency> dependencies(BuildModule module, boolean tests) {
    return module.sourceSet(tests).dependencies().stream()
        .filter(dependency -> !dependency.forOtherPlatform())
        .toList();
  }

  /** Refuses classes that are missing or out of date, and says which command mends that. */
  public void requireBuilt(boolean tests) throws IOException {
    requireBuilt(module -> tests);
  }

  /** The same, where only some modules' tests are to run. */
  void requireBuilt(Predicate<BuildModule> tested) throws IOException {
    List<Path> classPaths =
        modules().stream()
            .flatMap(
                module ->
                    tested.test(module)
                        ? Stream.of(module.main(), module.test())
                        : Stream.of(module.main()))
            .flatMap(set -> set.classPath().stream())
            .toList();
    new Freshness(build, reader, classPaths).require(cache);
  }

  /** For a workload that may need any module. */
  void requireResolved() {
    if (!unresolved().isEmpty()) {
      throw new InputException(unresolved().get(0).reason());
    }
  }
}
