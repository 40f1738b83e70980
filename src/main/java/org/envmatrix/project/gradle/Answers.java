package org.envmatrix.project.gradle;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.envmatrix.project.build.BuildModule.Application;
import org.envmatrix.project.build.Dependency;
import org.envmatrix.project.build.SourceSet.Resources;
import org.envmatrix.project.build.TestSettings.Choice;
import org.jspecify.annotations.Nullable;

/**
 * What the init scripts write. It may hold the user's secrets, and is never kept.
 *
 * @param layouts of every project, those of included builds too
 * @param classPaths of the projects with Java in and under the folder that was asked about
 * @param witness null if Gradle's Java has no flight recorder
 */
record Answers(
    List<Layout> layouts, List<ClassPaths> classPaths, List<Jvms> jvms, @Nullable Witness witness) {

  /**
   * @param path such as {@code :lib:core}
   * @param root the top of the build that it belongs to
   */
  record Layout(
      String name,
      String path,
      boolean included,
      Path root,
      Path folder,
      Path script,
      Path target,
      List<Sources> sourceSets,
      List<Archive> archives) {

    /** How the command line at the top of the main build names one of its tasks. */
    String task(String name) {
      return (path.equals(":") ? "" : path) + ":" + name;
    }
  }

  record Sources(
      String name,
      String task,
      List<Path> outputs,
      List<Path> sources,
      List<Resources> resources) {}

  /**
   * @param onlyFolders whether the jar holds just what these outputs of source sets hold
   */
  record Archive(String task, Path file, List<Path> folders, boolean onlyFolders) {}

  /**
   * @param floats whether a version is a range or a snapshot
   * @param jarFolders where any jar that is put there may join a class path
   */
  record ClassPaths(
      String path,
      @Nullable String failure,
      List<Dependency> main,
      List<Dependency> test,
      boolean floats,
      List<Path> jarFolders) {}

  record Jvms(String path, TestTask test, @Nullable Application application) {}

  /**
   * @param engines null unless the task uses the JUnit Platform
   * @param inheritedProperties those among the arguments that Gradle's own JVM has too
   */
  record TestTask(
      @Nullable String skippedBy,
      Choice files,
      Choice filter,
      Choice tags,
      @Nullable Choice engines,
      List<Path> scanned,
      List<String> args,
      List<String> inheritedProperties,
      Map<String, String> env,
      boolean assertions,
      Path workingFolder,
      int forkEvery,
      List<String> notFollowed) {}

  /**
   * The files that Gradle read, and the programs that it started.
   *
   * @param ownFolders those of Gradle, of its Java and of the init scripts
   */
  record Witness(List<Path> files, List<String> commands, List<Path> ownFolders) {}

  Path root() {
    return layout(":").root();
  }

  Layout layout(String path) {
    return layouts.stream()
        .filter(one -> !one.included && one.path.equals(path))
        .findAny()
        .orElseThrow();
  }

  List<ClassPaths> resolved() {
    Map<String, String> failures = failures();
    return classPaths.stream().filter(one -> !failures.containsKey(one.path)).toList();
  }

  /** By the project's path. Two scripts may report on one project. */
  Map<String, String> failures() {
    Map<String, String> failures = new TreeMap<>();
    for (ClassPaths one : classPaths) {
      if (one.failure != null) {
        failures.merge(one.path, one.failure, (first, second) -> first + " " + second);
      }
    }
    return failures;
  }
}
