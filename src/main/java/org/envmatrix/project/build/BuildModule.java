package org.envmatrix.project.build;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A module of Maven or a project of Gradle, with its dependencies resolved.
 *
 * @param target the folder that its build writes to
 * @param tests each run of its tests that the build makes, the usual one first. Never empty
 * @param application null unless the build names a main class
 */
public record BuildModule(
    String name,
    Path folder,
    Path target,
    SourceSet main,
    SourceSet test,
    List<TestSettings> tests,
    @Nullable Application application) {

  /**
   * How the build's own start script runs the module.
   *
   * @param whole false if an option was left out, since it has a private value
   */
  public record Application(String mainClass, List<String> jvmArgs, boolean whole) {}

  public SourceSet sourceSet(boolean ofTests) {
    return ofTests ? test : main;
  }
}
