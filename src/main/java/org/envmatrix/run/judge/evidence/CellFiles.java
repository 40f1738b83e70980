package org.envmatrix.run.judge.evidence;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.envmatrix.binding.Globs;
import org.envmatrix.image.assembly.Build;
import org.envmatrix.image.layer.Layer;
import org.envmatrix.image.layer.LayerFile;
import org.envmatrix.image.local.ProgramFiles;
import org.envmatrix.image.plan.HarnessFiles;
import org.envmatrix.image.plan.UserCell;
import org.envmatrix.image.plan.UserCode;
import org.envmatrix.project.classes.ClassPath;

/** Finds a cell's files among its layers on this machine, which has them for every engine. */
public record CellFiles(Build build) {
  public Optional<Path> onHost(String path) {
    String relative = path.substring(1);
    return build.image().layers().stream()
        .filter(layer -> LayerFile.staysInside(relative) && overlaps(layer, path))
        .map(layer -> layer.root().resolve(relative))
        .findFirst();
  }

  public boolean hasSources() {
    return build.image().layers().stream()
        .filter(layer -> overlaps(layer, ProgramFiles.HOME))
        .flatMap(layer -> layer.files().stream())
        .anyMatch(file -> ("/" + file.path()).startsWith(ProgramFiles.SOURCES));
  }

  /** The layers that decide what the sources compile to. */
  public List<Layer> compilerInputs() {
    return build.image().layers().stream()
        .filter(
            layer ->
                overlaps(layer, ProgramFiles.HOME)
                    || overlaps(layer, "/cell/java")
                    || build.program().classPath().stream().anyMatch(e -> overlaps(layer, e)))
        .toList();
  }

  /** The user's classes and their dependencies, without the binding. */
  public ClassPath ownClasses() {
    return ClassPath.hidingInJars(classPath(CellFiles::isOwn), keptBindings());
  }

  /** The binding, and with it whatever else envmatrix has put on the class path. */
  public ClassPath bindingClasses() {
    Globs kept = keptBindings();
    return kept.globs().isEmpty()
        ? new ClassPath(
            classPath(entry -> !isOwn(entry) && !entry.startsWith(HarnessFiles.FOLDER)),
            path -> false)
        : new ClassPath(classPath(CellFiles::isOwn), kept.negate());
  }

  /** The entries of the bindings in the program's own jars, if it runs as it is. */
  private Globs keptBindings() {
    UserCode user = build.program().user();
    return new Globs(
        user == null || user.asBuilt().isEmpty() ? List.of() : user.binding().entries());
  }

  private static boolean isOwn(String entry) {
    return entry.startsWith(ProgramFiles.HOME)
        || entry.startsWith(ProgramFiles.LARGE_JARS)
        || entry.equals(UserCell.COMPILED);
  }

  private List<Path> classPath(Predicate<String> entries) {
    return build.program().classPath().stream()
        .filter(entries)
        .flatMap(entry -> onHost(entry).stream())
        .toList();
  }

  /** Whether the path lies in the layer's folder, or the folder lies in it. */
  private static boolean overlaps(Layer layer, String path) {
    String asFolder = path.endsWith("/") ? path : path + "/";
    String folder = "/" + layer.folder() + "/";
    return asFolder.startsWith(folder) || folder.startsWith(asFolder);
  }
}
