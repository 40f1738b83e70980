package org.envmatrix.project.build;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.FilenameUtils;

/**
 * A module's programs or its tests: what the build makes, from what, and how it is run. Any of the
 * folders may be absent.
 *
 * @param outputs the folders of classes and resources. Maven has one, and Gradle one for each
 *     language and one for resources
 * @param classPath all of it in the tool's order, the outputs too, but no jar for another platform
 * @param dependencies what the class path has from outside the module, in its order
 */
public record SourceSet(
    List<Path> outputs,
    List<Path> sources,
    List<Resources> resources,
    List<Path> classPath,
    List<Dependency> dependencies) {

  /** Files that the build copies from one folder to another. */
  public record Resources(
      Path from, Path to, List<String> includes, List<String> excludes, boolean filtered) {}

  /** The class that is named after a file in one of the folders of sources, if there is one. */
  public Optional<Path> classOf(Path root, Path source) {
    String name = FilenameUtils.removeExtension(root.relativize(source).toString()) + ".class";
    return outputs.stream().map(folder -> folder.resolve(name)).filter(Files::exists).findFirst();
  }
}
