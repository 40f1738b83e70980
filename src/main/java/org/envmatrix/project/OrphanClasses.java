package org.envmatrix.project;

import static org.envmatrix.project.FileTree.time;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.io.FilenameUtils;
import org.envmatrix.binary.ClassFile;
import org.envmatrix.project.build.ProjectBuild.Part;
import org.envmatrix.project.classes.ClassPath;

/** Finds a class whose source was deleted or moved. It would still run, as a test or a program. */
record OrphanClasses(Part part, Path output) {

  Optional<Path> first() throws IOException {
    Set<String> suspects =
        FileTree.files(output).stream()
            .filter(FileTree::isClass)
            .filter(this::isSuspect)
            .map(file -> nameOf(file).replace('/', '.'))
            .collect(Collectors.toSet());
    if (suspects.isEmpty()) {
      return Optional.empty();
    }
    Set<String> sources = possibleSources();
    for (ClassFile compiled : CompiledClasses.in(output, suspects::contains)) {
      String source = compiled.sourceFile();
      String path = ClassPath.pathOf(compiled.name());
      if (source != null
          && FileTree.isSource(Path.of(source))
          && !sources.contains(FilenameUtils.getPath(path) + source)
          && !sources.contains(source)) {
        return Optional.of(output.resolve(path));
      }
    }
    return Optional.empty();
  }

  private String nameOf(Path compiled) {
    return FilenameUtils.removeExtension(FileTree.name(output, compiled));
  }

  /** It has no Java file of its name, and its package has lost or gained a file since the build. */
  private boolean isSuspect(Path compiled) {
    String name = nameOf(compiled);
    List<Path> sources =
        part.set().sources().stream().map(in -> in.resolve(name + ".java")).toList();
    return !name.contains("$")
        && sources.stream().noneMatch(Files::exists)
        && sources.stream().anyMatch(source -> time(nearestFolder(source)) > time(compiled));
  }

  /** A file that lies in its package's folder counts for that package, any other for every one. */
  private Set<String> possibleSources() throws IOException {
    Set<String> names = new HashSet<>();
    for (Path root : part.set().sources()) {
      for (Path file : FileTree.files(root)) {
        boolean inPackage = part.set().classOf(root, file).isPresent();
        names.add(inPackage ? FileTree.name(root, file) : "" + file.getFileName());
      }
    }
    for (Path elsewhere : List.of(part.folder().resolve("src"), part.target())) {
      FileTree.files(elsewhere).stream()
          .filter(file -> part.set().sources().stream().noneMatch(file::startsWith))
          .forEach(file -> names.add("" + file.getFileName()));
    }
    return names;
  }

  /** Short of the module's own folder, which changes with every file that envmatrix writes. */
  private Path nearestFolder(Path file) {
    Path folder = file.resolveSibling("");
    while (!Files.isDirectory(folder) && !folder.resolveSibling("").equals(part.folder())) {
      folder = folder.resolveSibling("");
    }
    return folder;
  }
}
