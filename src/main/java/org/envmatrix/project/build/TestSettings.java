package org.envmatrix.project.build;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One run of a module's tests as the build would make it: an execution of Surefire, or a task of
 * Gradle's. Paths are those of this machine, also within options and variables. Whoever lays the
 * module out in a cell translates them, and drops agents and library paths.
 *
 * <p>Nothing here may hold a value from the user's environment or private settings, except the
 * choice of tests. A reader leaves such a value out, and names its setting as not followed.
 *
 * @param name that of the execution or task
 * @param skippedBy the setting that switches the run off, such as "skipTests"; null if it is on
 * @param notFollowed the names of the build's settings that these fields do not express, and that
 *     are not known to be harmless. They are shown to the user and published.
 */
public record TestSettings(
    String name,
    @Nullable String skippedBy,
    Selection selection,
    Jvm jvm,
    List<String> notFollowed) {

  /** Its name among those not followed. A workload that sets it makes up for that. */
  public static String property(String name) {
    return "the system property " + name;
  }

  /** The same for a variable of the environment. */
  public static String variable(String name) {
    return "the variable " + name;
  }

  /**
   * Which tests run: those that pass all of these.
   *
   * @param classes is held against {@code com/example/SumTest.class}, for nested classes too
   * @param methods each is held against {@code com/example/SumTest.class#adds}
   * @param tags JUnit 5's tag expressions, or the class names of JUnit 4's categories
   * @param engines the ids of JUnit's engines. JUnit 4 counts as "junit-vintage", with or without
   *     that engine on the class path.
   * @param alsoScanned entries of the class path in which tests are looked for, beside the module's
   *     test classes
   */
  public record Selection(
      NameFilter classes,
      List<NameFilter> methods,
      Choice tags,
      Choice engines,
      List<Path> alsoScanned) {}

  /** Takes what has one of the included, or all if there are none, and none of the excluded. */
  public record Choice(List<String> included, List<String> excluded) {
    public static final Choice ALL = new Choice(List.of(), List.of());
  }

  /**
   * The JVM in which the tests run.
   *
   * @param args its options, with the system properties and JUnit's parameters as {@code -D}
   * @param env the variables that the build adds to those that it inherits
   * @param assertions whether Java's {@code assert} is on, unless the options say otherwise
   * @param workingFolder an absolute path
   * @param classesPerJvm after how many test classes a fresh JVM starts; 0 for never
   */
  public record Jvm(
      List<String> args,
      Map<String, String> env,
      boolean assertions,
      Path workingFolder,
      int classesPerJvm) {}
}
