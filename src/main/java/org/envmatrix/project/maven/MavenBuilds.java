package org.envmatrix.project.maven;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.envmatrix.packages.maven.MavenSession;
import org.envmatrix.project.build.Dependency;
import org.envmatrix.project.build.ProjectBuild;
import org.envmatrix.storage.CacheFolder;
import org.envmatrix.storage.Json;
import org.envmatrix.storage.Sha256;

/**
 * Reads projects, and keeps each answer in the cache for as long as nothing it rests on changes.
 */
public record MavenBuilds(Path cache, Map<String, String> env, boolean offline) {
  /** Raise it when the same POMs would give another answer. */
  private static final int FORMAT = 6;

  private record Kept(Set<Inputs.Input> inputs, ProjectBuild build) {
    Kept {
      Objects.requireNonNull(inputs);
      Objects.requireNonNull(build);
    }
  }

  /**
   * Throws an {@link org.envmatrix.InputException} for a POM that is wrong or does not resolve.
   *
   * @param pom a real path
   * @param wanted picks from a class path the entries whose files are needed
   */
  public ProjectBuild read(Path pom, UnaryOperator<List<Dependency>> wanted) throws IOException {
    Path entry = cache.resolve(CacheFolder.PROJECTS.word()).resolve(key(pom) + ".json");
    var inputs = new Inputs(env);
    Optional<ProjectBuild> known =
        kept(entry)
            .filter(kept -> kept.inputs().stream().allMatch(inputs::isUnchanged))
            .map(Kept::build)
            .filter(build -> hasFiles(build, wanted));
    if (known.isPresent()) {
      return known.get();
    }
    ProjectBuild build = BuildReader.read(pom, wanted, inputs, offline);
    Json.write(entry, new Kept(inputs.noted, build));
    return build;
  }

  /** A profile may depend on the version of Java, and the settings on where things lie. */
  private String key(Path pom) {
    List<String> jvm =
        List.of("java.version", "java.home", "user.home", "maven.home", "maven.repo.local");
    List<String> values = jvm.stream().map(name -> System.getProperty(name, "")).toList();
    return Sha256.of(
        Json.bytes(List.of(FORMAT, pom.toString(), values, "" + MavenSession.installation(env))));
  }

  private static Optional<Kept> kept(Path entry) {
    try {
      return Optional.ofNullable(Json.MAPPER.readValue(entry.toFile(), Kept.class));
    } catch (IOException absentOrDamaged) {
      return Optional.empty();
    }
  }

  /** A module's classes may be absent. That is for the build to mend, not for Maven's resolver. */
  private static boolean hasFiles(ProjectBuild build, UnaryOperator<List<Dependency>> wanted) {
    return build.modules().stream()
        .flatMap(module -> wanted.apply(module.dependencies()).stream())
        .map(Dependency::file)
        .allMatch(
            file -> file != null && (!file.toString().endsWith(".jar") || Files.exists(file)));
  }
}
