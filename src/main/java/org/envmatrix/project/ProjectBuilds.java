package org.envmatrix.project;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.envmatrix.InputException;
import org.envmatrix.project.build.BuildReader;
import org.envmatrix.project.build.KeptAnswers;
import org.envmatrix.project.build.ProjectBuild;
import org.envmatrix.project.gradle.GradleReader;
import org.envmatrix.project.maven.MavenReader;

/** Opens projects, each with the tool that builds it. */
public record ProjectBuilds(Path cache, Map<String, String> env, boolean offline) {
  private static final List<String> OTHER_BUILDS = List.of("build.sbt", "project.clj", "deps.edn");

  /** Whether this folder or file is a build that can be read. */
  public boolean canOpen(Path path) {
    return readers().anyMatch(reader -> reader.buildFile(path).isPresent());
  }

  /** Whether a tool whose builds cannot be read, such as sbt, builds what is in this folder. */
  public static boolean isOfAnotherTool(Path folder) {
    return OTHER_BUILDS.stream().anyMatch(name -> Files.exists(folder.resolve(name)));
  }

  /** Takes a project's folder or its build file. What is wrong is an {@link InputException}. */
  public Project open(Path path) throws IOException {
    for (BuildReader reader : readers().toList()) {
      Optional<Path> file = reader.buildFile(path);
      if (file.isPresent()) {
        return open(reader, file.get());
      }
    }
    throw new InputException(noBuild(path));
  }

  private Project open(BuildReader reader, Path file) throws IOException {
    Path real = file.toAbsolutePath().resolveSibling("").toRealPath().resolve(file.getFileName());
    ProjectBuild build = new KeptAnswers(cache, env).read(reader, real);
    if (build.modules().isEmpty()) {
      throw new InputException(
          build.unresolved().isEmpty()
              ? file + " has no module with classes."
              : build.unresolved().get(0).reason());
    }
    return new Project(build, reader, cache);
  }

  /** In a folder with both kinds of build, the first one counts. */
  private Stream<BuildReader> readers() {
    return Stream.of(new MavenReader(env, offline), new GradleReader(env, offline));
  }

  private static String noBuild(Path path) {
    if (!Files.exists(path)) {
      return "There is no folder " + path + ".";
    }
    return isOfAnotherTool(path)
        ? path
            + " has no pom.xml or build.gradle, and only builds of Maven and Gradle can be read. Give the jars that your build"
            + " makes instead: as 'classpath' in a matrix file, or with 'init --from'."
        : path + " has no pom.xml or build.gradle. Name the folder that has one.";
  }
}
