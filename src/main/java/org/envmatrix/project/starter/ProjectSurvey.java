package org.envmatrix.project.starter;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.envmatrix.binary.ClassFile;
import org.envmatrix.project.CompiledClasses;
import org.envmatrix.project.DeclaredJars;
import org.envmatrix.project.Project;
import org.envmatrix.project.TestSelection;
import org.envmatrix.project.build.BuildModule;

/** Looks through a project. */
final class ProjectSurvey {
  /** A relative path with nothing hidden in it, where credentials are often kept. */
  private static final Pattern PLAIN_PATH =
      Pattern.compile("(\\./)?(\\w[\\w .,+()-]{0,99}+/?+){1,20}+", Pattern.UNICODE_CHARACTER_CLASS);

  private ProjectSurvey() {}

  static Survey of(Path path, Project project, CudaSigns signs) throws IOException {
    boolean junit =
        project.modules().stream()
            .flatMap(module -> project.dependencies(module, true).stream())
            .anyMatch(jar -> jar.group().matches("(org\\.)?junit.*"));
    project.requireBuilt(junit);

    var programs = new ProgramChoice();
    List<BuildModule> tested = new ArrayList<>();
    int java = 0;
    Set<Path> files = new TreeSet<>();
    for (BuildModule module : project.modules()) {
      try (var classPath = classPathOf(project, module, false, signs)) {
        programs.addMains(classPath, CompiledClasses.mains(module.main(), name -> true));
      }
      List<String> suite = junit ? TestSelection.classes(module, List.of()) : List.of();
      if (!suite.isEmpty()) {
        tested.add(module);
        try (var classPath = classPathOf(project, module, true, signs)) {
          classPath.noteTests(suite);
        }
      }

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
    return new Survey(
        name,
        "project",
        List.of(path.endsWith("pom.xml") ? folder : path),
        signs,
        programs,
        tested.size() > 1 && TestSelection.shareAJvm(project, tested) ? 1 : tested.size(),
        java,
        outermost,
        project.unresolved());
  }

  private static CudaSigns.Within classPathOf(
      Project project, BuildModule module, boolean tests, CudaSigns signs) throws IOException {
    return signs
    .new Within(
        project.classPath(module, tests),
        DeclaredJars.of(project, List.of(module), tests),
        tests ? TestSelection.libraryFolders(module) : List.of());
  }

  /** Constants that are paths of files in the module. Those under src/ come with it anyway. */
  private static Stream<Path> dataNamedIn(ClassFile file, BuildModule module) {
    return file.methods().values().stream()
        .flatMap(method -> method.strings().stream())
        .filter(PLAIN_PATH.asMatchPredicate())
        .filter(text -> new File(module.folder().toFile(), text.strip()).exists())
        .map(text -> module.folder().resolve(text.strip()).normalize())
        .filter(named -> !named.startsWith(module.folder().resolve("src")))
        .filter(named -> !named.equals(module.target()));
  }
}
