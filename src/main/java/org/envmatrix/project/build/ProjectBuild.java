package org.envmatrix.project.build;

import java.nio.file.Path;
import java.util.List;

/**
 * What a build tool says of a project.
 *
 * @param root the top of the whole build, which may lie above the project's folder: a POM for
 *     Maven, a folder for Gradle
 * @param modules those in and under the project, without the mere aggregators
 * @param siblings the build's other modules on which they depend
 * @param unresolved those that would be among the modules if their class paths were known
 */
public record ProjectBuild(
    BuildTool tool,
    Path root,
    List<BuildModule> modules,
    List<BuildModule> siblings,
    List<UnresolvedModule> unresolved) {}
