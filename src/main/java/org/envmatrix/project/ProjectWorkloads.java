package org.envmatrix.project;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.envmatrix.binding.Bindings;
import org.envmatrix.matrix.EntryPoint;
import org.envmatrix.matrix.ProgramFinder;
import org.envmatrix.matrix.UserProgram;
import org.envmatrix.matrix.WorkloadEntry;

/** Finds the programs that an entry with a project, or with a pattern in main, stands for. */
public final class ProjectWorkloads implements ProgramFinder {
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
    if (written.entryPoint() instanceof EntryPoint.Tests tests) {
      var selection = new TestSelection(project, written, tests.patterns());
      project.requireBuilt(selection::takes);
      return selection.workloads();
    }
    project.requireBuilt(false);
    return entry.mainPatterns().isEmpty()
        ? Map.of(ITSELF, mains.oneIn(project))
        : mains.in(project, entry.mainPatterns());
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
