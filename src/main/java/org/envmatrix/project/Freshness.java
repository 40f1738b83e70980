package org.envmatrix.project;

import static org.envmatrix.project.FileTree.time;

import com.fasterxml.jackson.core.type.TypeReference;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.envmatrix.InputException;
import org.envmatrix.project.Staleness.Sign;
import org.envmatrix.project.build.BuildReader;
import org.envmatrix.project.build.ProjectBuild;
import org.envmatrix.project.build.ProjectBuild.Archive;
import org.envmatrix.project.build.ProjectBuild.Part;
import org.envmatrix.project.build.SourceSet;
import org.envmatrix.storage.Cache;
import org.envmatrix.storage.Memo;

/**
 * Whether what the build makes for some class paths is up to date. The files' times show that
 * quickly. Where they speak against it, the tool has the last word.
 */
final class Freshness {
  private final ProjectBuild build;
  private final BuildReader reader;
  private final List<Archive> archives;
  private final List<Part> parts;

  Freshness(ProjectBuild build, BuildReader reader, List<Path> classPaths) {
    this.build = build;
    this.reader = reader;
    Set<Path> used = new HashSet<>(classPaths);
    archives = build.archives().stream().filter(jar -> used.contains(jar.file())).toList();
    archives.forEach(jar -> used.addAll(jar.packed()));
    parts =
        build.parts().stream()
            .filter(part -> part.set().outputs().stream().anyMatch(used::contains))
            .toList();
  }

  /** Throws for the first sign against it, and says which command mends that. */
  void require(Path cache) throws IOException {
    Optional<Sign> sign = firstSign();
    if (sign.isEmpty()) {
      return;
    }
    var stale =
        new InputException(
            sign.get().sentence()
                + " Run: "
                + reader.compileCommand(build, sign.get().needsClean()));
    if (parts.stream().map(Part::target).noneMatch(Files::exists)) {
      throw stale;
    }
    // Only a yes is kept, since a build may mend the rest without touching a file.
    new Memo(Cache.open(cache))
        .get(
            List.of("up to date", stateOfFiles()),
            new TypeReference<Boolean>() {},
            () -> {
              if (!reader.isUpToDate(build, outputs())) {
                throw stale;
              }
              return true;
            });
  }

  private Optional<Sign> firstSign() throws IOException {
    for (Part part : parts) {
      Optional<Sign> sign = new Staleness(part).firstSign();
      if (sign.isPresent()) {
        return sign;
      }
    }
    for (Archive jar : archives) {
      long packed = time(jar.file());
      if (packed == 0 || FileTree.newest(FileTree.files(jar.packed())) > packed) {
        String state = packed == 0 ? " has not been built." : " is older than its classes.";
        return Optional.of(new Sign(jar.file().getFileName() + state, false));
      }
    }
    return Optional.empty();
  }

  private List<Path> outputs() {
    return Stream.concat(
            parts.stream().flatMap(part -> part.set().outputs().stream()),
            archives.stream().map(Archive::file))
        .toList();
  }

  private List<String> stateOfFiles() throws IOException {
    List<Path> folders = new ArrayList<>(outputs());
    for (Part part : parts) {
      folders.addAll(part.set().sources());
      part.set().resources().stream().map(SourceSet.Resources::from).forEach(folders::add);
    }
    return Stream.concat(FileTree.files(folders).stream(), archives.stream().map(Archive::file))
        .map(file -> file + " " + file.toFile().length() + " " + time(file))
        .toList();
  }
}
