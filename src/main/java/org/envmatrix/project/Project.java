package org.envmatrix.project;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.envmatrix.InputException;
import org.envmatrix.ShellWords;
import org.envmatrix.binding.Bindings;
import org.envmatrix.project.build.BuildModule;
import org.envmatrix.project.build.Dependency;
import org.envmatrix.project.build.ProjectBuild;
import org.envmatrix.project.maven.MavenBuilds;

/**
 * A Maven project as its last build left it. What is wrong with it is an {@link InputException}.
 */
public record Project(ProjectBuild build, Bindings bindings) {
  private static final List<String> OTHER_BUILDS =
      List.of("build.gradle", "build.gradle.kts", "build.sbt", "project.clj", "deps.edn");

  /** Takes a folder with a pom.xml, or a POM of any name. */
  public static Project open(Path path, MavenBuilds maven, Bindings bindings) throws IOException {
    Path pom = Files.isDirectory(path) ? path.resolve("pom.xml") : path;
    if (!Files.isRegularFile(pom)) {
      throw new InputException(noPom(path));
    }
    Path real = pom.toAbsolutePath().resolveSibling("").toRealPath().resolve(pom.getFileName());
    ProjectBuild build = maven.read(real, all -> forCells(all, bindings));
    if (build.modules().isEmpty()) {
      throw new InputException(pom + " has the packaging 'pom' and no module with classes.");
    }
    return new Project(build, bindings);
  }

  /** Whether Gradle, sbt or a tool of Clojure builds what is in this folder. */
  public static boolean isOfAnotherTool(Path folder) {
    return OTHER_BUILDS.stream().anyMatch(name -> Files.exists(folder.resolve(name)));
  }

  public List<BuildModule> modules() {
    return build.modules();
  }

  /** As Maven has it for the module's tests or for its programs, without the binding. */
  public List<Path> classPath(BuildModule module, boolean tests) {
    Stream<Path> own =
        Stream.of(module.test().classes(), module.main().classes()).skip(tests ? 0 : 1);
    return Stream.concat(own, dependencies(module, tests).stream().map(Dependency::file))
        .filter(Objects::nonNull)
        .filter(Files::exists)
        .distinct()
        .toList();
  }

  List<Dependency> dependencies(BuildModule module, boolean tests) {
    return forCells(module.dependencies(), bindings).stream()
        .filter(dependency -> tests || !dependency.testOnly())
        .toList();
  }

  /** Refuses classes that are missing or out of date, and says which command mends that. */
  public void requireBuilt(boolean tests) throws IOException {
    for (BuildModule module :
        Stream.concat(modules().stream(), build.siblings().stream()).toList()) {
      new Staleness(this, module, module.main()).requireNone();
      if (tests && usesTestsOf(module)) {
        new Staleness(this, module, module.test()).requireNone();
      }
    }
  }

  private boolean usesTestsOf(BuildModule module) {
    return modules().contains(module)
        || modules().stream()
            .flatMap(own -> own.dependencies().stream())
            .anyMatch(dependency -> module.test().classes().equals(dependency.file()));
  }

  /** What builds it. */
  String command(boolean clean) {
    Path here = Path.of("").toAbsolutePath();
    Path root = build.root().startsWith(here) ? here.relativize(build.root()) : build.root();
    String file = root.equals(Path.of("pom.xml")) ? "" : " -f " + ShellWords.quote(root.toString());
    return "mvn" + file + (clean ? " clean" : "") + " test-compile";
  }

  /** A cell brings the binding itself. Of two bindings it brings one, so the other has to stay. */
  private static List<Dependency> forCells(List<Dependency> all, Bindings bindings) {
    List<UsedBinding> used = UsedBinding.among(all, bindings);
    return all.stream()
        .filter(dependency -> !dependency.forOtherPlatform())
        .filter(
            jar ->
                used.size() != 1
                    || !used.get(0).binding().ownsArtifact(jar.group(), jar.artifact()))
        .toList();
  }

  private static String noPom(Path path) {
    if (!Files.exists(path)) {
      return "There is no folder " + path + ".";
    }
    return isOfAnotherTool(path)
        ? path
            + " has no pom.xml, and only Maven builds can be read. Give the jars that your build"
            + " makes instead: as 'classpath' in a matrix file, or with 'init --from'."
        : path + " has no pom.xml. Name the folder that has one.";
  }
}
