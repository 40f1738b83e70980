package org.envmatrix.project;

import static org.envmatrix.project.FileTree.time;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.codehaus.plexus.util.DirectoryScanner;
import org.envmatrix.InputException;
import org.envmatrix.project.build.BuildModule;
import org.envmatrix.project.build.SourceSet;
import org.envmatrix.project.build.SourceSet.Resources;

/**
 * Looks for signs that a folder of classes is not what its sources would give. Plug-ins may skip or
 * add files, so each sign rests on a change since the last build, and a clean build clears them
 * all.
 */
record Staleness(Project project, BuildModule module, SourceSet set) {
  private static final String CHANGED = "%s has changed since the last build.";

  /** Throws for the first sign, and says which command mends it. */
  void requireNone() throws IOException {
    List<Path> built = new ArrayList<>();
    for (Path output : set.outputs()) {
      built.addAll(FileTree.files(output));
    }
    checkSources(newest(built.stream().filter(FileTree::isClass).toList()));
    checkResources(newest(built));
    for (Path output : set.outputs()) {
      Optional<Path> orphan = new OrphanClasses(module, set, output).first();
      if (orphan.isPresent()) {
        throw stale("The source of %s is gone.", orphan.get(), true);
      }
    }
  }

  private void checkSources(long lastCompile) throws IOException {
    for (Path root : set.sources()) {
      for (Path source : FileTree.files(root)) {
        if (!FileTree.isSource(source) || source.endsWith("package-info.java")) {
          continue;
        } else if (lastCompile == 0) {
          throw stale("%s has not been compiled.", source, false);
        }
        long compiled = set.classOf(root, source).map(FileTree::time).orElse(0L);
        if (time(source) > (compiled == 0 ? lastCompile : compiled)) {
          // A source with no class of its name may be one that the POM excludes.
          throw stale(CHANGED, source, compiled == 0);
        }
      }
    }
  }

  private void checkResources(long lastBuild) throws IOException {
    for (Resources resources : set.resources()) {
      for (String name : names(resources)) {
        Path source = resources.from().resolve(name);
        Path copy = resources.to().resolve(name);
        // Maven leaves a copy untouched if it would come out the same, so its time proves little.
        boolean comparable = Files.exists(copy) && !resources.filtered() && hasOneOrigin(name);
        if (comparable
            ? time(source) > time(copy) && Files.mismatch(source, copy) >= 0
            : time(source) > lastBuild) {
          throw stale(CHANGED, source, !comparable);
        }
      }
    }
  }

  /** Takes a sentence with a place for the file, and whether a plain build might change nothing. */
  private InputException stale(String sentence, Path file, boolean needsClean) {
    String name = FileTree.name(module.folder(), file) + " of " + module.name();
    return new InputException(sentence.formatted(name) + " Run: " + project.command(needsClean));
  }

  private boolean hasOneOrigin(String name) {
    return set.resources().stream()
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

  private static long newest(List<Path> files) {
    return files.stream().mapToLong(FileTree::time).max().orElse(0);
  }
}
