package org.envmatrix.project.starter;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.envmatrix.InputException;
import org.envmatrix.binding.Bindings;
import org.envmatrix.project.ProjectBuilds;
import org.envmatrix.project.build.UnresolvedModule;
import org.envmatrix.storage.Cache;
import org.envmatrix.verdict.Explanation;

/**
 * What {@code init} finds in a project or in jars.
 *
 * @param key {@code project} or {@code classpath}
 * @param paths the values of that key
 * @param suites how many workloads its tests make
 * @param java the oldest Java that runs its classes
 * @param files data that its classes name, and that a cell would not get by itself
 * @param unresolved the modules that had to be left out
 */
public record Survey(
    String name,
    String key,
    List<Path> paths,
    CudaSigns signs,
    ProgramChoice programs,
    int suites,
    int java,
    List<Path> files,
    List<UnresolvedModule> unresolved) {

  private static final int MOST_SIGNS = 4;

  /** Takes a project, its build file, a jar or a folder of jars. It has to use CUDA. */
  public static Survey of(Path from, ProjectBuilds builds, Bindings bindings, Cache cache)
      throws IOException {
    if (!Files.exists(from) || from.toString().isEmpty()) {
      throw new InputException("There is no project, jar or folder '" + from + "'.");
    }
    Path path = from.toAbsolutePath().normalize();
    var signs = new CudaSigns(bindings, cache);
    boolean isProject = builds.canOpen(path) || ProjectBuilds.isOfAnotherTool(path);
    Survey survey =
        isProject ? ProjectSurvey.of(path, builds.open(path), signs) : JarSurvey.of(path, signs);
    if (signs.found().isEmpty()) {
      throw new InputException(
          "Nothing in %s is seen to use CUDA: no jar has a native for Linux that links to it, and no code opens its libraries. %s"
              .formatted(
                  from,
                  !survey.unresolved.isEmpty()
                      ? survey.unresolved.get(0).reason()
                      : isProject
                          ? "If your natives come with a profile or a property, set it as you do for your build."
                          : "If it has dependencies, give a folder that holds them too."));
    } else if (!survey.hasWorkloads() && signs.bindings().isEmpty()) {
      throw new InputException(from + " uses CUDA, but has no program and no JUnit test to run.");
    }
    return survey;
  }

  boolean hasWorkloads() {
    return workloads() > 0;
  }

  int workloads() {
    return suites + programs.kept().size();
  }

  boolean hasTests() {
    return suites > 0;
  }

  /** One sentence for the terminal. */
  public String summary() {
    List<String> found = new ArrayList<>(List.of(Explanation.some(signs.found(), MOST_SIGNS)));
    int mains = programs.kept().size() + programs.beyond();
    if (mains > 0) {
      found.add(mains + (mains == 1 ? " program" : " programs"));
    }
    if (hasTests()) {
      found.add("JUnit tests");
    }
    return "Found " + String.join(", ", found) + ".";
  }
}
