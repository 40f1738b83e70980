package org.envmatrix.matrix;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a cell starts in a user's program. */
public sealed interface EntryPoint {
  /**
   * A main method.
   *
   * @param className null for the class of the first source, or the Main-Class of the first jar
   * @param notFollowed the names of its build's settings that a cell does not follow
   */
  record Main(@Nullable String className, List<String> notFollowed) implements EntryPoint {
    public Main(@Nullable String className) {
      this(className, List.of());
    }
  }

  /**
   * JUnit tests. They are looked for in the sources and in the folders of the class path, and in
   * its jars only if those hold none, or for a class that is named in full.
   *
   * @param patterns of class names, with {@code *} and {@code **}; empty for every test class
   */
  record Tests(List<String> patterns, SuiteRules rules) implements EntryPoint {
    public Tests(List<String> patterns) {
      this(patterns, SuiteRules.NONE);
    }
  }

  /** Nothing, since the project's build skips its tests. The reason is a whole sentence. */
  record Skipped(String reason) implements EntryPoint {}
}
