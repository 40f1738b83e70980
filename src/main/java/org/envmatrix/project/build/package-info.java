/**
 * What a build tool says of a project, in the same terms for every tool. Start at {@link
 * org.envmatrix.project.build.ProjectBuild}.
 */
package org.envmatrix.project.build;
