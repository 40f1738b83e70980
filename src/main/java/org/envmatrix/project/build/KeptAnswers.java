package org.envmatrix.project.build;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.envmatrix.storage.CacheFolder;
import org.envmatrix.storage.Json;
import org.envmatrix.storage.Sha256;

/** Keeps what a build tool said in the cache, for as long as nothing it rests on changes. */
public record KeptAnswers(Path cache, Map<String, String> env) {
  /** Raise it when the same build files would give another answer. */
  private static final int FORMAT = 31;

  private record Kept(Set<Inputs.Input> inputs, ProjectBuild build) {
    Kept {
      Objects.requireNonNull(inputs);
      Objects.requireNonNull(build);
    }
  }

  /** Asks the reader only if no answer holds. */
  public ProjectBuild read(BuildReader reader, Path buildFile) throws IOException {
    String key =
        Sha256.of(Json.bytes(List.of(FORMAT, "" + buildFile, reader.circumstances(buildFile))));
    Path entry = cache.resolve(CacheFolder.PROJECTS.word()).resolve(key + ".json");
    var inputs = new Inputs(env);
    Optional<ProjectBuild> known =
        kept(entry)
            .filter(kept -> kept.inputs().stream().allMatch(inputs::isUnchanged))
            .map(Kept::build)
            .filter(KeptAnswers::hasJars);
    if (known.isPresent()) {
      return known.get();
    }
    ProjectBuild build = reader.read(buildFile, inputs);
    // A module may have failed for want of the network.
    if (inputs.complete && build.unresolved().isEmpty()) {
      Json.write(entry, new Kept(inputs.noted, build));
    }
    return build;
  }

  private static Optional<Kept> kept(Path entry) {
    try {
      return Optional.ofNullable(Json.MAPPER.readValue(entry.toFile(), Kept.class));
    } catch (IOException absentOrDamaged) {
      return Optional.empty();
    }
  }

  /**
   * A module's classes or jar may be absent. That is for the build to mend, not for the resolver.
   */
  private static boolean hasJars(ProjectBuild build) {
    return build.modules().stream()
        .flatMap(module -> Stream.of(module.main(), module.test()))
        .flatMap(set -> set.classPath().stream())
        .filter(file -> build.archives().stream().noneMatch(own -> own.file().equals(file)))
        .allMatch(file -> !file.toString().endsWith(".jar") || Files.exists(file));
  }
}
