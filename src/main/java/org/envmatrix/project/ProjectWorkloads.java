package org.envmatrix.project;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.envmatrix.binding.Bindings;
import org.envmatrix.matrix.EntryPoint;
import org.envmatrix.matrix.ProgramFinder;
import org.envmatrix.matrix.UserProgram;
import org.envmatrix.matrix.WorkloadEntry;
import org.envmatrix.project.build.UnresolvedModule;

/** Finds the programs that an entry with a project, or with a pattern in main, stands for. */
public final class ProjectWorkloads implements ProgramFinder {
  /** Names the one suite of the other modules, beside a module that does not resolve. */
  private static final String RESOLVED = "resolved";

  private final ProjectBuilds builds;
  private final Bindings bindings;
  private final Map<Path, Project> projects = new HashMap<>();

  public ProjectWorkloads(ProjectBuilds builds, Bindings bindings) {
    this.builds = builds;
    this.bindings = bindings;
  }

  @Override
  public Map<String, UserProgram> find(WorkloadEntry entry) throws IOException {
    UserProgram written = entry.program();
    var mains = new MainClasses(written);
    if (entry.project() == null) {
      return mains.inClassPath(entry.mainPatterns(), bindings);
    }
    Project project = open(entry.project());
    if (!written.sources().isEmpty()) {
      project.requireResolved();
    }
    if (written.entryPoint() instanceof EntryPoint.Tests tests) {
      return suites(project, entry, tests.patterns());
    }
    project.requireBuilt(false);
    if (entry.mainPatterns().isEmpty()) {
      return Map.of(ITSELF, mains.oneIn(project));
    }
    Map<String, UserProgram> found = mains.in(project, entry.mainPatterns());
    return MainClasses.areAllFound(found, entry.mainPatterns())
        ? found
        : withUnresolved(found, project, entry);
  }

  private static Map<String, UserProgram> suites(
      Project project, WorkloadEntry entry, List<String> patterns) throws IOException {
    var selection = new TestSelection(project, entry.program(), patterns);
    project.requireBuilt(selection::takes);
    if (project.modules().stream()
        .allMatch(one -> TestSelection.classes(one, patterns).isEmpty())) {
      project.requireResolved();
    }
    return withUnresolved(selection.workloads(), project, entry);
  }

  /**
   * A module that does not resolve may have more of them, so it gets a workload that is an error.
   */
  private static Map<String, UserProgram> withUnresolved(
      Map<String, UserProgram> found, Project project, WorkloadEntry entry) {
    if (project.unresolved().isEmpty()) {
      return found;
    }
    Map<String, UserProgram> all = new LinkedHashMap<>();
    found.forEach((name, program) -> all.put(name.equals(ITSELF) ? RESOLVED : name, program));
    for (UnresolvedModule module : project.unresolved()) {
      all.put(module.name(), entry.failingWith(entry.node().error(module.reason())));
    }
    return all;
  }

  private Project open(Path folder) throws IOException {
    Project project = projects.get(folder);
    if (project == null) {
      project = builds.open(folder);
      projects.put(folder, project);
    }
    return project;
  }
}
