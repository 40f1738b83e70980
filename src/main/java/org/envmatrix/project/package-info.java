/**
 * A project or a class path in, workloads out. The way in is {@link
 * org.envmatrix.project.ProjectWorkloads}, which the matrix file's reader calls for an entry that
 * has {@code project} or a pattern in {@code main}. The rooms {@code maven} and {@code gradle} read
 * builds, and {@code starter} writes the matrix file of {@code init}. Nothing here compiles or runs
 * the user's programs.
 */
package org.envmatrix.project;
