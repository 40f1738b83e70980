/**
 * Asks Gradle itself about a build, with the init scripts among this package's resources. The way
 * in is {@link org.envmatrix.project.gradle.GradleReader}.
 */
package org.envmatrix.project.gradle;
