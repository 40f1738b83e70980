package org.envmatrix.project.build;

import java.nio.file.Path;
import java.util.List;

/**
 * What the POMs say of a project.
 *
 * @param root the POM of the whole build, which may lie above the project's folder
 * @param modules those in and under the project's own POM, without the mere aggregators
 * @param siblings the build's other modules on which they depend
 */
public record ProjectBuild(Path root, List<BuildModule> modules, List<BuildModule> siblings) {}
