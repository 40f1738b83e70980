package org.envmatrix.project;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.envmatrix.InputException;
import org.envmatrix.matrix.EntryPoint;
import org.envmatrix.matrix.ProgramFinder;
import org.envmatrix.matrix.UserProgram;
import org.envmatrix.project.build.BuildModule;
import org.envmatrix.project.build.TestSettings;
import org.envmatrix.project.classes.ClassPattern;

/** Which of a project's test classes run, and in how many workloads. */
public final class TestSelection {
  private final Project project;
  private final UserProgram written;
  private final List<String> patterns;

  /** With no pattern, it takes the tests that the build would run. */
  TestSelection(Project project, UserProgram written, List<String> patterns) {
    this.project = project;
    this.written = written;
    this.patterns = patterns;
  }

  /** Whether the module's test classes are needed. */
  boolean takes(BuildModule module) {
    return !written.sources().isEmpty() || !runsOf(module, patterns).isEmpty();
  }

  /** One workload for each kind of run, unless the modules' tests cannot share a JVM. */
  Map<String, UserProgram> workloads() throws IOException {
    if (!written.sources().isEmpty()) {
      List<ModuleSuite> all =
          project.modules().stream()
              .map(module -> new ModuleSuite(project, module, module.tests().get(0), patterns))
              .toList();
      return Map.of(ProgramFinder.ITSELF, program(all));
    }
    Map<String, List<ModuleSuite>> byRun = new LinkedHashMap<>();
    for (BuildModule module : project.modules()) {
      for (TestSettings run : runsOf(module, patterns)) {
        var suite = new ModuleSuite(project, module, run, classes(module, run, patterns));
        if (!suite.classes.isEmpty()) {
          byRun.computeIfAbsent(run.name(), name -> new ArrayList<>()).add(suite);
        }
      }
    }
    if (byRun.isEmpty()) {
      return Map.of(ProgramFinder.ITSELF, nothingToRun());
    }
    Map<String, UserProgram> workloads = new LinkedHashMap<>();
    for (List<ModuleSuite> suites : byRun.values()) {
      String run = byRun.size() == 1 ? ProgramFinder.ITSELF : suites.get(0).settings.name();
      if (suites.stream().allMatch(suites.get(0)::agreesWith) && groupOf(suites).agree()) {
        workloads.put(run, program(suites));
        continue;
      }
      for (ModuleSuite suite : suites) {
        String name = suite.module.name() + (run.isEmpty() ? "" : "-" + run);
        workloads.put(name, program(List.of(suite)));
      }
    }
    return workloads;
  }

  private ModuleGroup groupOf(List<ModuleSuite> suites) {
    return new ModuleGroup(project, suites.stream().map(suite -> suite.module).toList(), true);
  }

  private UserProgram program(List<ModuleSuite> suites) throws IOException {
    List<String> classes = suites.stream().flatMap(one -> one.classes.stream()).distinct().toList();
    UserProgram plain = groupOf(suites).program(written, new EntryPoint.Tests(classes));
    return ModuleSuite.program(suites, plain, patterns.isEmpty());
  }

  private UserProgram nothingToRun() {
    if (!patterns.isEmpty()) {
      throw new InputException(
          "no test class of the project matches " + String.join(", ", patterns) + ".");
    }
    String command = project.tool().testCommand();
    String others = "give 'tests' a pattern such as \"**\".";
    String setting =
        project.modules().stream()
            .flatMap(module -> module.tests().stream())
            .flatMap(run -> Stream.ofNullable(run.skippedBy()))
            .findFirst()
            .orElseThrow(
                () ->
                    new InputException(
                        "the project has no test class that '%s' would run. To run others, %s"
                            .formatted(command, others)));
    var skipped =
        new EntryPoint.Skipped(
            "'%s' runs no test, because of %s. To run them anyway, %s"
                .formatted(command, setting, others));
    return new UserProgram(
        written.sources(), written.classPath(), written.files(), skipped, written.options());
  }

  /** A pattern overrules the build's choice, and runs with its usual settings. */
  private static List<TestSettings> runsOf(BuildModule module, List<String> patterns) {
    return patterns.isEmpty()
        ? module.tests().stream().filter(run -> run.skippedBy() == null).toList()
        : module.tests().subList(0, 1);
  }

  /** A module's own that match the patterns, or with no pattern those that the build would run. */
  public static List<String> classes(BuildModule module, List<String> patterns) {
    return runsOf(module, patterns).stream()
        .flatMap(run -> classes(module, run, patterns).stream())
        .distinct()
        .toList();
  }

  /** The folders of the module from which its tests load natives. */
  public static List<Path> libraryFolders(BuildModule module) {
    return runsOf(module, List.of()).stream()
        .flatMap(run -> ModuleSuite.libraryFolders(run, module.folder()).stream())
        .toList();
  }

  /** Whether the tests of these modules are likely to run as one workload. */
  public static boolean shareAJvm(Project project, List<BuildModule> modules) throws IOException {
    List<ModuleSuite> suites =
        modules.stream()
            .map(module -> new ModuleSuite(project, module, module.tests().get(0), List.of()))
            .toList();
    return suites.stream().allMatch(suite -> suite.agreesWith(suites.get(0)))
        && new ModuleGroup(project, modules, true).agree();
  }

  private static List<String> classes(BuildModule module, TestSettings run, List<String> patterns) {
    List<String> own = CompiledClasses.names(module.test().outputs());
    if (!patterns.isEmpty()) {
      // JUnit finds a nested class through the one around it.
      return own.stream()
          .filter(name -> !name.contains("$") || patterns.contains(name))
          .filter(new ClassPattern(patterns))
          .toList();
    }
    Predicate<String> chosen = run.selection().classes().compiled();
    return Stream.concat(
            own.stream(), CompiledClasses.names(run.selection().alsoScanned()).stream())
        .filter(name -> chosen.test(name.replace('.', '/') + ".class"))
        .toList();
  }
}
