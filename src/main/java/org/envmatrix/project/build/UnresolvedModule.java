package org.envmatrix.project.build;

/**
 * A module whose class path the tool could not work out.
 *
 * @param reason whole sentences, which name the module and say what to do
 */
public record UnresolvedModule(String name, String reason) {}
