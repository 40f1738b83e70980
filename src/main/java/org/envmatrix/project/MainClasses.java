package org.envmatrix.project;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.envmatrix.InputException;
import org.envmatrix.binding.Bindings;
import org.envmatrix.matrix.EntryPoint;
import org.envmatrix.matrix.UserProgram;
import org.envmatrix.project.build.BuildModule;
import org.envmatrix.project.classes.ClassPath;
import org.envmatrix.project.classes.ClassPattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds the classes that the {@code main} of an entry means, and makes a program of each.
 *
 * @param written the entry's own keys
 */
record MainClasses(UserProgram written) {

  Map<String, UserProgram> inClassPath(List<String> patterns, Bindings bindings)
      throws IOException {
    Predicate<String> wanted =
        new ClassPattern(patterns)
            .and(
                name ->
                    bindings.all().stream().noneMatch(b -> b.ownsEntry(ClassPath.pathOf(name))));
    List<Path> classPath = written.classPath().find();
    Map<String, UserProgram> found = new TreeMap<>();
    for (Path entry : classPath) {
      CompiledClasses.mains(entry, wanted).forEach(name -> found.put(name, running(written, name)));
    }
    requireMatches(found, patterns, classPath.subList(0, 1));
    return found;
  }

  Map<String, UserProgram> in(Project project, List<String> patterns) throws IOException {
    Map<String, UserProgram> found = search(project, patterns);
    if (!project.unresolved().isEmpty()) {
      return found;
    }
    requireMatches(
        found,
        patterns,
        project.modules().stream().flatMap(module -> module.main().outputs().stream()).toList());
    return found;
  }

  /** Whether no further module could add to them. */
  static boolean areAllFound(Map<String, UserProgram> found, List<String> patterns) {
    return patterns.stream().noneMatch(pattern -> pattern.contains("*"))
        && unmatched(found, patterns).isEmpty();
  }

  /** For an entry that names one class, or none. */
  UserProgram oneIn(Project project) throws IOException {
    String main = mainOf(written);
    Map<String, UserProgram> found =
        !written.sources().isEmpty()
            ? Map.of()
            : main == null ? likeliest(project) : search(project, List.of(main));
    if (found.size() == 1) {
      return found.values().iterator().next();
    }
    project.requireResolved();
    if (main != null || !written.sources().isEmpty()) {
      // The class lies in a source, in a dependency, or nowhere, which the cell will say.
      return new ModuleGroup(project, project.modules(), false)
          .program(written, written.entryPoint());
    }
    throw new InputException(
        found.isEmpty()
            ? "no class of the project has a main method. To run its tests, add 'tests: true'."
            : "%d classes of the project have a main method, such as %s. Name one in 'main', or all with main: \"**\"."
                .formatted(found.size(), found.keySet().iterator().next()));
  }

  /** Of several, those that the build names as its applications, if there are any. */
  private Map<String, UserProgram> likeliest(Project project) throws IOException {
    Map<String, UserProgram> all = search(project, List.of("**"), false);
    Map<String, UserProgram> named = new TreeMap<>(all);
    named
        .values()
        .removeIf(
            program -> project.modules().stream().noneMatch(module -> starts(module, program)));
    return named.isEmpty() ? all : named;
  }

  /** The test classes are searched for a pattern that matches none of the others. */
  private Map<String, UserProgram> search(Project project, List<String> patterns)
      throws IOException {
    Map<String, UserProgram> found = search(project, patterns, false);
    List<String> unmatched = unmatched(found, patterns);
    Map<String, UserProgram> amongTests =
        unmatched.isEmpty() ? Map.of() : search(project, unmatched, true);
    if (!amongTests.isEmpty()) {
      project.requireBuilt(true);
    }
    found.putAll(amongTests);
    return found;
  }

  private Map<String, UserProgram> search(
      Project project, List<String> patterns, boolean amongTests) throws IOException {
    Map<String, UserProgram> found = new TreeMap<>();
    for (BuildModule module : project.modules()) {
      List<String> names =
          CompiledClasses.mains(module.sourceSet(amongTests), new ClassPattern(patterns));
      if (!names.isEmpty()) {
        UserProgram shared =
            new ModuleGroup(project, List.of(module), amongTests)
                .program(written, written.entryPoint());
        for (String name : names) {
          found.put(
              found.containsKey(name) ? module.name() + "." + name : name,
              asApplication(running(shared, name), module));
        }
      }
    }
    return found;
  }

  private static List<String> unmatched(Map<String, UserProgram> found, List<String> patterns) {
    List<String> classes = found.values().stream().map(program -> "" + mainOf(program)).toList();
    return patterns.stream()
        .filter(pattern -> classes.stream().noneMatch(new ClassPattern(List.of(pattern))))
        .toList();
  }

  private static @Nullable String mainOf(UserProgram program) {
    return program.entryPoint() instanceof EntryPoint.Main main ? main.className() : null;
  }

  private static void requireMatches(
      Map<String, UserProgram> found, List<String> patterns, List<Path> searched)
      throws IOException {
    List<String> unmatched = unmatched(found, patterns);
    if (unmatched.isEmpty()) {
      return;
    }
    List<String> mains = new ArrayList<>();
    for (Path entry : searched) {
      mains.addAll(CompiledClasses.mains(entry, name -> true));
    }
    String hint =
        mains.isEmpty()
            ? ""
            : " %s has one. In a pattern, * stays within a name, and ** spans packages."
                .formatted(mains.get(0));
    throw new InputException(
        "no class with a main method matches '%s'.%s".formatted(unmatched.get(0), hint));
  }

  private static boolean starts(BuildModule module, UserProgram program) {
    return module.application() != null && module.application().mainClass().equals(mainOf(program));
  }

  /** The class that the build starts gets the build's options, ahead of the entry's own. */
  private static UserProgram asApplication(UserProgram program, BuildModule module) {
    if (module.application() == null || !starts(module, program)) {
      return program;
    }
    List<String> jvmArgs = new ArrayList<>(module.application().jvmArgs());
    boolean dropped = jvmArgs.removeIf(ModuleSuite.OF_THE_HOST.asMatchPredicate());
    boolean followed =
        module.application().whole()
            && !dropped
            && jvmArgs.stream().noneMatch(option -> option.contains(module.folder().toString()));
    jvmArgs.addAll(program.options().jvmArgs());
    return new UserProgram(
        program.sources(),
        program.classPath(),
        program.files(),
        new EntryPoint.Main(
            mainOf(program), followed ? List.of() : List.of("applicationDefaultJvmArgs")),
        program.options().with(jvmArgs, program.options().env()));
  }

  private static UserProgram running(UserProgram program, String main) {
    return new UserProgram(
        program.sources(),
        program.classPath(),
        program.files(),
        new EntryPoint.Main(main),
        program.options());
  }
}
