package org.envmatrix.project.build;

import java.nio.file.Path;
import java.util.List;

/**
 * What a build tool says of a project.
 *
 * @param root the top of the whole build, which may lie above the project's folder: a POM for
 *     Maven, a folder for Gradle
 * @param modules those in and under the project, without the mere aggregators
 * @param parts what the build compiles for their class paths, in any of its modules
 * @param archives the jars that the build packs for those class paths
 * @param tasks what has to be named to make all of that, beyond the tool's usual command
 * @param unresolved those that would be among the modules if their class paths were known
 */
public record ProjectBuild(
    BuildTool tool,
    Path root,
    List<BuildModule> modules,
    List<Part> parts,
    List<Archive> archives,
    List<String> tasks,
    List<UnresolvedModule> unresolved) {

  /** A source set, with the name and the folders of its module. */
  public record Part(String name, Path folder, Path target, SourceSet set) {}

  /** A jar that holds more than these outputs of source sets, so that they cannot stand for it. */
  public record Archive(Path file, List<Path> packed) {}
}
