/**
 * Reads a Maven project as Maven does, and runs none of its plug-ins. The way in is {@link
 * org.envmatrix.project.maven.MavenReader}. It uses {@code packages} to find Maven's settings.
 */
package org.envmatrix.project.maven;
