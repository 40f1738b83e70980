package org.envmatrix.project.gradle;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.envmatrix.project.build.BuildModule;
import org.envmatrix.project.build.BuildModule.Application;
import org.envmatrix.project.build.BuildTool;
import org.envmatrix.project.build.Dependency;
import org.envmatrix.project.build.ProjectBuild;
import org.envmatrix.project.build.SourceSet;
import org.envmatrix.project.build.UnresolvedModule;
import org.envmatrix.project.gradle.Answers.ClassPaths;
import org.envmatrix.project.gradle.Answers.Layout;
import org.envmatrix.project.gradle.Answers.Sources;

/** Puts Gradle's answers into the terms that all build tools share. */
final class GradleModules {
  private final Answers answers;
  private final PrivateValues privateValues;

  /** The jars of the build's own projects for which their folders of classes can stand. */
  private final Map<Path, List<Path>> unpacked = new HashMap<>();

  /** Every entry of the modules' class paths. */
  private final Set<Path> used = new HashSet<>();

  GradleModules(Answers answers, PrivateValues privateValues) {
    this.answers = answers;
    this.privateValues = privateValues;
    answers.layouts().stream()
        .flatMap(layout -> layout.archives().stream())
        .filter(Answers.Archive::onlyFolders)
        .forEach(jar -> unpacked.put(jar.file(), jar.folders()));
  }

  ProjectBuild read() {
    List<BuildModule> modules = answers.resolved().stream().map(this::module).toList();
    List<UnresolvedModule> unresolved =
        answers.failures().entrySet().stream()
            .map(one -> unresolved(one.getKey(), one.getValue()))
            .toList();
    List<ProjectBuild.Part> parts = new ArrayList<>();
    List<ProjectBuild.Archive> archives = new ArrayList<>();
    List<String> tasks = new ArrayList<>();
    for (Layout layout : answers.layouts()) {
      for (Answers.Archive jar : layout.archives()) {
        if (used.contains(jar.file())) {
          archives.add(new ProjectBuild.Archive(jar.file(), packedInto(jar, layout)));
          used.addAll(packedInto(jar, layout));
          tasks.add(layout.task(jar.task()));
        }
      }
      for (Sources set : layout.sourceSets()) {
        if (set.outputs().stream().anyMatch(used::contains)) {
          parts.add(
              new ProjectBuild.Part(
                  name(layout), layout.folder(), layout.target(), sourceSet(set, List.of())));
          // testClasses at the top makes the others. With test fixtures it leaves resources out.
          if (layout.included() || !unresolved.isEmpty() || layout.sourceSets().size() > 2) {
            tasks.add(layout.task(set.task()));
          }
        }
      }
    }
    return new ProjectBuild(
        BuildTool.GRADLE, answers.root(), modules, parts, archives, tasks, unresolved);
  }

  private BuildModule module(ClassPaths classPaths) {
    Layout layout = answers.layout(classPaths.path());
    Answers.Jvms jvms =
        answers.jvms().stream()
            .filter(one -> one.path().equals(layout.path()))
            .findAny()
            .orElseThrow();
    SourceSet test = sourceSet(named("test", layout), classPaths.test());
    Application app = jvms.application();
    return new BuildModule(
        name(layout),
        layout.folder(),
        layout.target(),
        sourceSet(named("main", layout), classPaths.main()),
        test,
        List.of(new TestTaskSettings(jvms.test(), test, privateValues).read()),
        app == null
            ? null
            : new Application(
                app.mainClass(),
                app.jvmArgs().stream().filter(arg -> !privateValues.isInOption(arg)).toList(),
                app.jvmArgs().stream().noneMatch(privateValues::isInOption)));
  }

  private UnresolvedModule unresolved(String path, String failure) {
    String name = name(answers.layout(path));
    return new UnresolvedModule(
        name, "Gradle cannot read the module %s. %s".formatted(name, privateValues.hide(failure)));
  }

  private SourceSet sourceSet(Sources set, List<Dependency> given) {
    List<Dependency> entries = given.stream().flatMap(this::onClassPath).distinct().toList();
    List<Path> classPath =
        entries.stream().flatMap(entry -> Stream.ofNullable(entry.file())).distinct().toList();
    used.addAll(classPath);
    return new SourceSet(
        set.outputs(),
        set.sources(),
        set.resources(),
        classPath,
        entries.stream().filter(entry -> !isOutput(entry)).toList());
  }

  /** Java passes over a file that is no archive, such as a POM. */
  private Stream<Dependency> onClassPath(Dependency entry) {
    if (entry.forOtherPlatform()) {
      return Stream.of(entry.at(null));
    }
    return Stream.ofNullable(entry.file())
        .flatMap(file -> unpacked.getOrDefault(file, List.of(file)).stream())
        .filter(file -> !Files.isRegularFile(file) || file.toString().matches("(?i).*\\.(jar|zip)"))
        .map(entry::at);
  }

  /** A module's own folders come without coordinates, like a jar that is named by its path. */
  private boolean isOutput(Dependency entry) {
    return entry.version().isEmpty()
        && answers.layouts().stream()
            .flatMap(layout -> layout.sourceSets().stream())
            .anyMatch(set -> set.outputs().contains(entry.file()));
  }

  /** A plug-in's jar does not say what it holds, and the project's main classes are assumed. */
  private static List<Path> packedInto(Answers.Archive jar, Layout layout) {
    return layout.sourceSets().stream()
        .filter(
            set ->
                set.name().equals("main")
                    || set.outputs().stream().anyMatch(jar.folders()::contains))
        .flatMap(set -> set.outputs().stream())
        .toList();
  }

  private static Sources named(String name, Layout layout) {
    return layout.sourceSets().stream()
        .filter(set -> set.name().equals(name))
        .findAny()
        .orElseThrow();
  }

  /** It may become part of a workload's name. */
  private static String name(Layout layout) {
    return layout.name().replaceAll("[^\\w.-]", "-");
  }
}
