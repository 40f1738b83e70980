package org.envmatrix.project;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.codehaus.plexus.util.SelectorUtils;
import org.envmatrix.InputException;
import org.envmatrix.matrix.EntryPoint;
import org.envmatrix.matrix.ProgramFinder;
import org.envmatrix.matrix.UserProgram;
import org.envmatrix.project.build.BuildModule;
import org.envmatrix.project.build.TestSettings;
import org.envmatrix.project.classes.ClassPattern;

/** Which of a project's test classes run, and in how many JVMs. */
public final class TestSelection {
  private TestSelection() {}

  /** One workload, unless the modules' tests cannot share a JVM. */
  static Map<String, UserProgram> workloads(
      Project project, UserProgram written, List<String> patterns) throws IOException {
    Map<BuildModule, List<String>> selected = new LinkedHashMap<>();
    for (BuildModule module : project.modules()) {
      selected.put(module, classes(module, patterns));
    }
    selected.values().removeIf(List::isEmpty);
    if (!written.sources().isEmpty()) {
      var all = new ModuleGroup(project, project.modules(), true);
      return Map.of(ProgramFinder.ITSELF, all.program(written, written.entryPoint()));
    } else if (selected.isEmpty()) {
      throw new InputException(
          patterns.isEmpty()
              ? "the project has no test class that '%s' would run. To run others, give 'tests' a pattern such as \"**\"."
                  .formatted(project.tool().testCommand())
              : "no test class of the project matches " + String.join(", ", patterns) + ".");
    }
    var together = new ModuleGroup(project, List.copyOf(selected.keySet()), true);
    if (together.agree()) {
      List<String> all = selected.values().stream().flatMap(List::stream).distinct().toList();
      return Map.of(ProgramFinder.ITSELF, together.program(written, new EntryPoint.Tests(all)));
    }
    Map<String, UserProgram> byModule = new LinkedHashMap<>();
    for (Map.Entry<BuildModule, List<String>> module : selected.entrySet()) {
      var alone = new ModuleGroup(project, List.of(module.getKey()), true);
      byModule.put(
          module.getKey().name(), alone.program(written, new EntryPoint.Tests(module.getValue())));
    }
    return byModule;
  }

  /**
   * A module's own that match the patterns, or with no pattern those that {@code mvn test} would
   * run.
   */
  public static List<String> classes(BuildModule module, List<String> patterns) throws IOException {
    TestSettings surefire = module.tests();
    Predicate<String> wanted =
        patterns.isEmpty()
            ? name -> matches(surefire.includes(), name) && !matches(surefire.excludes(), name)
            : new ClassPattern(patterns);
    // JUnit finds a nested class through the one around it.
    return CompiledClasses.names(module.test()).stream()
        .filter(name -> !name.contains("$") || patterns.contains(name))
        .filter(wanted)
        .toList();
  }

  private static boolean matches(List<String> patterns, String className) {
    String file = className.replace('.', '/') + ".class";
    return patterns.stream().anyMatch(p -> matches(p, file));
  }

  /** Surefire takes a file or a class, with or without its ending and its first folders. */
  private static boolean matches(String pattern, String file) {
    if (pattern.startsWith("%regex[") && pattern.endsWith("]")) {
      return file.matches(pattern.substring("%regex[".length(), pattern.length() - 1));
    }
    String path = pattern.replaceFirst("\\.(java|class|kt|scala|groovy)$", "");
    path = path.contains("/") ? path.replaceFirst("\\.\\*$", "") : path.replace('.', '/');
    return SelectorUtils.matchPath(
        "**/" + path + (path.endsWith("**") ? "" : ".class"), file, "/", true);
  }
}
