package org.envmatrix.matrix;

import java.util.List;

/**
 * What a project's build says of its tests, beyond which of them run and with what options.
 *
 * @param classesPerJvm after how many test classes a fresh JVM starts; 0 for never
 * @param notFollowed the names of the build's settings that a cell does not follow
 */
public record SuiteRules(int classesPerJvm, List<String> notFollowed) {
  public static final SuiteRules NONE = new SuiteRules(0, List.of());

  /** A bundle holds these, and may be damaged. */
  public SuiteRules {
    notFollowed = List.copyOf(notFollowed);
    if (classesPerJvm < 0) {
      throw new IllegalArgumentException("the number of classes for a JVM is negative");
    }
  }
}
