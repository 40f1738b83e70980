package org.envmatrix.project.starter;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.envmatrix.binary.ClassFile;
import org.envmatrix.binding.Bindings;
import org.envmatrix.project.CompiledClasses;
import org.envmatrix.project.Project;
import org.envmatrix.project.TestSelection;
import org.envmatrix.project.UsedBinding;
import org.envmatrix.project.build.BuildModule;
import org.envmatrix.project.build.Dependency;

/** Looks through a Maven project. */
final class ProjectSurvey {
  /** A relative path with nothing hidden in it, where credentials are often kept. */
  private static final Pattern PLAIN_PATH =
      Pattern.compile("(\\./)?(\\w[\\w .+-]{0,99}+/?+){1,20}+");

  private ProjectSurvey() {}

  static Optional<Survey> of(Path path, Project project, Bindings bindings) throws IOException {
    List<Dependency> dependencies =
        project.modules().stream()
            .flatMap(module -> project.dependencies(module, true).stream())
            .toList();
    List<UsedBinding> used = UsedBinding.among(dependencies, bindings);
    if (used.isEmpty()) {
      // A binding's jars may have been checked in, or installed under other coordinates.
      List<Path> jars =
          dependencies.stream()
              .map(Dependency::file)
              .filter(file -> file != null && Files.isRegularFile(file))
              .distinct()
              .toList();
      used =
          BindingsInJars.of(
              jars,
              project.modules().stream()
                  .flatMap(module -> module.main().outputs().stream())
                  .toList(),
              bindings);
    }
    if (used.isEmpty()) {
      return Optional.empty();
    }
    boolean junit = dependencies.stream().anyMatch(jar -> jar.group().matches("(org\\.)?junit.*"));
    project.requireBuilt(junit);
    var programs = new ProgramChoice(used);
    boolean tests = false;
    int java = 0;
    Set<Path> files = new TreeSet<>();
    for (BuildModule module : project.modules()) {
      programs.addMains(
          project.classPath(module, false), CompiledClasses.mains(module.main(), name -> true));
      List<String> suite = junit ? TestSelection.classes(module, List.of()) : List.of();
      programs.addTests(project.classPath(module, true), suite);
      tests |= !suite.isEmpty();
      List<ClassFile> classes = new ArrayList<>(CompiledClasses.in(module.main(), name -> true));
      classes.addAll(CompiledClasses.in(module.test(), name -> junit));
      for (ClassFile file : classes) {
        java = Math.max(java, file.java());
        dataNamedIn(file, module).forEach(files::add);
      }
    }
    List<Path> outermost =
        files.stream()
            .filter(file -> files.stream().noneMatch(o -> !o.equals(file) && file.startsWith(o)))
            .toList();
    Path folder = Files.isDirectory(path) ? path : path.resolveSibling("");
    String name =
        project.modules().size() == 1 ? project.modules().get(0).name() : "" + folder.getFileName();
    return Optional.of(
        new Survey(
            name,
            "project",
            List.of(path.endsWith("pom.xml") ? folder : path),
            used,
            programs,
            tests,
            java,
            outermost));
  }

  /** Constants that are paths of files in the module. Those under src/ come with it anyway. */
  private static Stream<Path> dataNamedIn(ClassFile file, BuildModule module) {
    return file.methods().values().stream()
        .flatMap(method -> method.strings().stream())
        .filter(PLAIN_PATH.asMatchPredicate())
        .map(text -> module.folder().resolve(text.strip()).normalize())
        .filter(named -> !named.startsWith(module.folder().resolve("src")))
        .filter(named -> !named.equals(module.target()) && Files.exists(named));
  }
}
