package org.envmatrix.project;

import static org.envmatrix.project.FileTree.newest;
import static org.envmatrix.project.FileTree.time;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.codehaus.plexus.util.DirectoryScanner;
import org.envmatrix.project.build.ProjectBuild.Part;
import org.envmatrix.project.build.SourceSet.Resources;

/**
 * Looks for signs that a folder of classes is not what its sources would give. Plug-ins may skip or
 * add files, so each sign rests on a change since the last build, and a clean build clears them
 * all.
 */
record Staleness(Part part) {
  private static final String CHANGED = "%s has changed since the last build.";

  /**
   * @param needsClean whether a plain build might change nothing
   */
  record Sign(String sentence, boolean needsClean) {}

  Optional<Sign> firstSign() throws IOException {
    List<Path> built = FileTree.files(part.set().outputs());
    Optional<Sign> sign = inSources(newest(built.stream().filter(FileTree::isClass).toList()));
    sign = sign.isPresent() ? sign : inResources();
    return sign.isPresent() ? sign : inClasses();
  }

  private Optional<Sign> inSources(long lastCompile) throws IOException {
    for (Path root : part.set().sources()) {
      for (Path source : FileTree.files(root)) {
        if (!FileTree.isSource(source) || source.endsWith("package-info.java")) {
          continue;
        } else if (lastCompile == 0) {
          return sign("%s has not been compiled.", source, false);
        }
        long compiled = part.set().classOf(root, source).map(FileTree::time).orElse(0L);
        if (time(source) > (compiled == 0 ? lastCompile : compiled)) {
          // A source with no class of its name may be one that the build excludes.
          return sign(CHANGED, source, compiled == 0);
        }
      }
    }
    return Optional.empty();
  }

  private Optional<Sign> inResources() throws IOException {
    for (Resources resources : part.set().resources()) {
      long lastBuild = lastCopy(resources);
      for (String name : names(resources)) {
        Path source = resources.from().resolve(name);
        Path copy = resources.to().resolve(name);
        // Maven leaves a copy untouched if it would come out the same, so its time proves little.
        boolean comparable = Files.exists(copy) && !resources.filtered() && hasOneOrigin(name);
        if (comparable
            ? time(source) > time(copy) && Files.mismatch(source, copy) >= 0
            : time(source) > lastBuild) {
          return sign(CHANGED, source, !comparable);
        }
      }
    }
    return Optional.empty();
  }

  private Optional<Sign> inClasses() throws IOException {
    for (Path output : part.set().outputs()) {
      Optional<Path> orphan = new OrphanClasses(part, output).first();
      if (orphan.isPresent()) {
        return sign("The source of %s is gone.", orphan.get(), true);
      }
    }
    return Optional.empty();
  }

  /** Takes a sentence with a place for the file. */
  private Optional<Sign> sign(String sentence, Path file, boolean needsClean) {
    String name = FileTree.name(part.folder(), file) + " of " + part.name();
    return Optional.of(new Sign(sentence.formatted(name), needsClean));
  }

  /** Gradle may have compiled a module for another one, and not have copied its resources. */
  private long lastCopy(Resources resources) throws IOException {
    List<Path> own = part.set().outputs().stream().filter(resources.to()::startsWith).toList();
    return newest(FileTree.files(own.isEmpty() ? part.set().outputs() : own));
  }

  private boolean hasOneOrigin(String name) {
    return part.set().resources().stream()
            .map(in -> in.from().resolve(name))
            .distinct()
            .filter(Files::exists)
            .count()
        == 1;
  }

  private static List<String> names(Resources resources) {
    if (!Files.isDirectory(resources.from())) {
      return List.of();
    }
    var scanner = new DirectoryScanner();
    scanner.setBasedir(resources.from().toFile());
    if (!resources.includes().isEmpty()) {
      scanner.setIncludes(resources.includes().toArray(String[]::new));
    }
    scanner.setExcludes(
        Stream.concat(resources.excludes().stream(), Stream.of("**/.*")).toArray(String[]::new));
    scanner.addDefaultExcludes();
    scanner.scan();
    return List.of(scanner.getIncludedFiles());
  }
}
