package org.envmatrix.project.build;

import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.FilenameUtils;

/**
 * One module's effective POM, with its dependencies resolved.
 *
 * @param name its artifact id
 * @param target the folder that its build writes to
 * @param dependencies in the order of its class path
 */
public record BuildModule(
    String name,
    Path folder,
    Path target,
    Output main,
    Output test,
    List<Dependency> dependencies,
    TestSettings tests) {

  /** A folder of classes, and what the build makes it from. */
  public record Output(Path classes, List<Path> sources, List<Resources> resources) {
    /** The class that is named after a file in one of the folders of sources. */
    public Path classOf(Path root, Path source) {
      return classes.resolve(
          FilenameUtils.removeExtension(root.relativize(source).toString()) + ".class");
    }
  }

  /** Files that the build copies from one folder to another. */
  public record Resources(
      Path from, Path to, List<String> includes, List<String> excludes, boolean filtered) {}
}
