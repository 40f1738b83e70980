package org.envmatrix.project.build;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Asks one build tool about a project. */
public interface BuildReader {
  /** Takes a folder or a file. Empty if it is no project of this tool. */
  Optional<Path> buildFile(Path path);

  /**
   * Throws an {@link org.envmatrix.InputException} if nothing of the build can be read.
   *
   * @param buildFile as {@link #buildFile} gave it, in a real folder
   * @param inputs is told of every file and variable that the answer rests on
   */
  ProjectBuild read(Path buildFile, Inputs inputs) throws IOException;

  /** What else the answer depends on, such as the version of Java. */
  List<String> circumstances(Path buildFile) throws IOException;

  /** What the user types in the current folder to compile the classes and the tests. */
  String compileCommand(ProjectBuild build, boolean clean) throws IOException;

  /** Whether the tool would leave these outputs as they are, although they look out of date. */
  boolean isUpToDate(ProjectBuild build, List<Path> outputs) throws IOException;
}
