package org.envmatrix.project.starter;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.envmatrix.InputException;
import org.envmatrix.binding.Bindings;
import org.envmatrix.project.ProjectBuilds;
import org.envmatrix.project.UsedBinding;

/**
 * What {@code init} finds in a project or in jars.
 *
 * @param key {@code project} or {@code classpath}
 * @param paths the values of that key
 * @param java the oldest Java that runs its classes
 * @param files data that its classes name, and that a cell would not get by itself
 */
public record Survey(
    String name,
    String key,
    List<Path> paths,
    List<UsedBinding> bindings,
    ProgramChoice programs,
    boolean hasTests,
    int java,
    List<Path> files) {

  /** Takes a project, its POM, a jar or a folder of jars. Empty if it has no binding. */
  public static Optional<Survey> of(Path from, ProjectBuilds builds, Bindings bindings)
      throws IOException {
    if (!Files.exists(from) || from.toString().isEmpty()) {
      throw new InputException("There is no project, jar or folder '" + from + "'.");
    }
    Path path = from.toAbsolutePath().normalize();
    boolean isProject = builds.canOpen(path) || ProjectBuilds.isOfAnotherTool(path);
    return isProject
        ? ProjectSurvey.of(path, builds.open(path), bindings)
        : JarSurvey.of(path, bindings);
  }

  /** One sentence for the terminal. */
  public String summary() {
    List<String> found = new ArrayList<>();
    bindings.forEach(used -> found.add((used.binding().title() + " " + used.version()).strip()));
    int mains = programs.kept().size();
    if (mains > 0) {
      found.add(mains + (mains == 1 ? " program" : " programs"));
    }
    if (hasTests) {
      found.add("JUnit tests");
    }
    return "Found " + String.join(", ", found) + ".";
  }
}
