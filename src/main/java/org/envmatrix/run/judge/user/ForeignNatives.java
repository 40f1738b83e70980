package org.envmatrix.run.judge.user;

import java.util.List;
import java.util.Optional;
import org.envmatrix.project.classes.ClassPath;
import org.envmatrix.run.judge.evidence.CellFiles;
import org.envmatrix.run.judge.evidence.CellRun;
import org.envmatrix.run.judge.evidence.Load;
import org.envmatrix.run.judge.evidence.Transcript;
import org.envmatrix.verdict.Verdict;

/**
 * Notices a program that loads another release of the binding, as from a jar inside its jar. That
 * shows where the natives have the release in their names.
 */
record ForeignNatives(CellRun run) {
  private static final String RELEASE = "-\\d.*";

  Optional<Verdict> verdict() {
    if (run.asBuilt().isPresent()) {
      return Optional.empty();
    }
    return run.transcript().loads().stream()
        .map(Load::file)
        .filter(
            name ->
                name.matches(".*" + RELEASE) && !name.contains("-" + run.cell().version() + "-"))
        .filter(this::isOfAnotherRelease)
        .findFirst()
        .map(
            name ->
                new Verdict.Errored(
                    "The program loaded "
                        + run.name(name)
                        + " from a copy of the binding of its own.",
                    "Give its classes and its other jars as the classpath, not jars within a jar."));
  }

  private boolean isOfAnotherRelease(String name) {
    try (ClassPath jars = new CellFiles(run.build()).bindingClasses()) {
      List<String> namesakes =
          jars.entries().stream()
              .flatMap(jar -> jars.pathsIn(jar).stream())
              .map(Transcript::fileName)
              .filter(own -> own.replaceFirst(RELEASE, "").equals(name.replaceFirst(RELEASE, "")))
              .toList();
      return !namesakes.isEmpty() && !namesakes.contains(name);
    }
  }
}
