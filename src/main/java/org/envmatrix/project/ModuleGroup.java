package org.envmatrix.project;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.envmatrix.link.PackedNative;
import org.envmatrix.matrix.EntryPoint;
import org.envmatrix.matrix.UserProgram;
import org.envmatrix.project.build.BuildModule;
import org.envmatrix.project.build.Dependency;
import org.envmatrix.project.classes.ClassPath;

/**
 * Modules whose code runs in one JVM: on their class path, in a working folder that looks like
 * theirs.
 *
 * @param tests whether their test classes and test dependencies take part
 */
record ModuleGroup(Project project, List<BuildModule> modules, boolean tests) {

  /** The entry as it is written, with the modules' classes and files ahead of its own. */
  UserProgram program(UserProgram written, EntryPoint entryPoint) throws IOException {
    Set<Path> classPath = new LinkedHashSet<>();
    Map<Path, String> files = new LinkedHashMap<>();
    for (BuildModule module : modules) {
      classPath.addAll(project.classPath(module, tests));
      Stream.concat(dataFiles(module).stream(), sourcesThatTestsRead(module).stream())
          .forEach(file -> files.put(file, FileTree.name(module.folder(), file)));
    }
    // Two modules may have the same file.
    Set<String> names = new LinkedHashSet<>();
    files.values().removeIf(name -> !names.add(name));
    for (Path file : written.files().find()) {
      Path real = file.resolveSibling("").toRealPath().resolve(file.getFileName());
      files.put(real, nameInModule(real).orElse(written.files().name(file)));
    }
    classPath.addAll(written.classPath().find());
    Map<Path, String> entries = new LinkedHashMap<>();
    classPath.forEach(entry -> entries.put(entry, "" + entry.getFileName()));
    return new UserProgram(
        written.sources(),
        written.classPath().holding(entries).declaring(DeclaredJars.of(project, modules, tests)),
        written.files().holding(files),
        entryPoint,
        written.options());
  }

  /** Whether each module would see in the shared JVM just what it sees in one of its own. */
  boolean agree() throws IOException {
    if (modules.size() == 1) {
      return true;
    }
    if (!haveTheSameNatives()) {
      return false;
    }
    Map<String, String> versions = new HashMap<>();
    Map<String, Path> files = new HashMap<>();
    for (BuildModule module : modules) {
      for (Dependency jar : project.dependencies(module, tests)) {
        if (!versions.computeIfAbsent(jar.key(), key -> jar.version()).equals(jar.version())) {
          return false;
        }
      }
      if (clash(files, "data/", module.folder(), dataFiles(module))) {
        return false;
      }
      for (Path classes :
          Stream.of(module.main(), module.test()).flatMap(set -> set.outputs().stream()).toList()) {
        if (clash(files, "classes/", classes, FileTree.files(classes))) {
          return false;
        }
      }
    }
    return true;
  }

  /** One module's jar would make up for the natives that another lacks, or hide them. */
  private boolean haveTheSameNatives() {
    Set<List<Path>> jars =
        modules.stream()
            .map(
                module ->
                    project.classPath(module, tests).stream().filter(Files::isRegularFile).toList())
            .collect(Collectors.toSet());
    try (var classes = new ClassPath()) {
      return jars.size() == 1
          || jars.stream()
                  .map(
                      all ->
                          all.stream()
                              .filter(
                                  jar ->
                                      classes.pathsIn(jar).stream()
                                          .map(FilenameUtils::getName)
                                          .anyMatch(PackedNative::isNative))
                              .toList())
                  .distinct()
                  .count()
              == 1;
    }
  }

  /** Whether another file of the same name has been seen. */
  private static boolean clash(Map<String, Path> seen, String kind, Path folder, List<Path> files)
      throws IOException {
    for (Path file : files) {
      Path earlier = seen.putIfAbsent(kind + FileTree.name(folder, file), file);
      if (earlier != null
          && !file.endsWith("module-info.class")
          && Files.mismatch(earlier, file) >= 0) {
        return true;
      }
    }
    return false;
  }

  /** Programs and tests open these by their paths from the module's folder. */
  private List<Path> dataFiles(BuildModule module) throws IOException {
    Path src = module.folder().resolve("src");
    return FileTree.files(src).stream()
        .filter(file -> !FileTree.isSource(file) && !file.startsWith(src.resolve("site")))
        .filter(file -> tests || !file.startsWith(src.resolve("test")))
        .toList();
  }

  /** Those in the files and folders under src whose paths its tests spell out. */
  private List<Path> sourcesThatTestsRead(BuildModule module) throws IOException {
    List<String> named =
        (tests ? CompiledClasses.constantsWith("src", module.test()) : List.<String>of())
            .stream()
                .filter(text -> text.matches("(\\./)?src(/.*)?"))
                .map(text -> text.replaceAll("^\\./|\\x01.*", ""))
                .toList();
    return named.isEmpty()
        ? List.of()
        : FileTree.files(module.folder().resolve("src")).stream()
            .filter(
                file ->
                    FileTree.isSource(file)
                        && named.stream()
                            .anyMatch(FileTree.name(module.folder(), file)::startsWith))
            .toList();
  }

  private Optional<String> nameInModule(Path real) {
    return modules.stream()
        .filter(module -> real.startsWith(module.folder()))
        .map(module -> FileTree.name(module.folder(), real))
        .findFirst();
  }
}
