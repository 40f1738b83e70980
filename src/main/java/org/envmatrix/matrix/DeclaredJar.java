package org.envmatrix.matrix;

/**
 * Where a build has a jar from.
 *
 * @param via GROUP:ARTIFACT of the user's own dependency that brings it in, or empty if it is one
 * @param exclusion what keeps it out of that dependency, as the build file would say it
 */
public record DeclaredJar(
    String group, String artifact, String version, String via, String exclusion) {}
