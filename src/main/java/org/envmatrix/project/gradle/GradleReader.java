package org.envmatrix.project.gradle;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.envmatrix.project.build.BuildModule;
import org.envmatrix.project.build.BuildReader;
import org.envmatrix.project.build.Inputs;
import org.envmatrix.project.build.ProjectBuild;

/** Asks Gradle about a project and those below it. */
public record GradleReader(Map<String, String> env, boolean offline) implements BuildReader {
  private static final List<String> SETTINGS = List.of("settings.gradle", "settings.gradle.kts");
  private static final List<String> SCRIPTS = List.of("build.gradle", "build.gradle.kts");

  /** A module needs no script of its own, since the top of its build may configure it. */
  @Override
  public Optional<Path> buildFile(Path path) {
    if (!Files.isDirectory(path)) {
      return Optional.of(path)
          .filter(file -> Files.exists(file) && file.toString().matches(".*\\.gradle(\\.kts)?"));
    }
    Optional<Path> own = firstIn(path, SCRIPTS).or(() -> firstIn(path, SETTINGS));
    boolean isModule = Files.isDirectory(path.resolve("src")) && top(path).isPresent();
    return own.isEmpty() && isModule ? Optional.of(path.resolve(SCRIPTS.get(0))) : own;
  }

  @Override
  public List<String> circumstances(Path buildFile) throws IOException {
    Launcher launcher = launcher(buildFile.resolveSibling(""));
    List<String> all = new ArrayList<>(launcher.command());
    all.add(launcher.userHome().toString());
    new TreeMap<>(env)
        .forEach(
            (name, value) -> {
              if (name.matches(
                  "JAVA_HOME|" + PrivateValues.OPTIONS + "|" + PrivateValues.PROPERTY)) {
                all.add(name + "=" + value);
              }
            });
    return all;
  }

  /** Gradle itself removes what is left over, so it never needs to clean. */
  @Override
  public String compileCommand(ProjectBuild build, boolean clean) throws IOException {
    List<String> words = new ArrayList<>(List.of(new Launcher(build.root(), env).typed()));
    words.addAll(build.unresolved().isEmpty() ? List.of("testClasses") : List.of());
    words.addAll(build.tasks());
    return String.join(" ", words);
  }

  @Override
  public ProjectBuild read(Path buildFile, Inputs inputs) throws IOException {
    Path folder = buildFile.resolveSibling("");
    Launcher launcher = launcher(folder);
    long start = System.currentTimeMillis();
    Answers answers = describe(folder, launcher);
    var files = new BuildFiles(answers, launcher);
    ProjectBuild build =
        new GradleModules(answers, new PrivateValues(answers.root(), files, env)).read();
    new GradleInputs(answers, files, inputs).note(start);
    return build;
  }

  /** Gradle goes by content, so a file's time proves nothing. */
  @Override
  public boolean isUpToDate(ProjectBuild build, List<Path> outputs) throws IOException {
    try (var run = new GradleRun(new Launcher(build.root(), env), offline)) {
      run.ask(
          Map.of(
              "outputs", outputs.stream().map(Path::toString).toList(),
              "modules",
                  build.modules().stream().map(BuildModule::folder).map(Path::toString).toList()));
      boolean passed =
          run.run(build.root(), List.of("up-to-date.gradle"), List.of("envmatrixUpToDate"));
      if (!passed && run.answers("outdated", Boolean.class).isEmpty()) {
        throw run.failure();
      }
      return passed;
    }
  }

  private Answers describe(Path folder, Launcher launcher) throws IOException {
    try (var run = new GradleRun(launcher, offline)) {
      if (!run.run(
          folder,
          List.of("witness.gradle", "layout.gradle", "class-paths.gradle", "jvms.gradle"),
          List.of("envmatrixClassPaths", "envmatrixJvms"))) {
        throw run.failure();
      }
      return new Answers(
          run.answers("layout", Answers.Layout.class).stream()
              .sorted(Comparator.comparing(Answers.Layout::path))
              .toList(),
          run.answers("paths", Answers.ClassPaths.class).stream()
              .sorted(Comparator.comparing(Answers.ClassPaths::path))
              .toList(),
          run.answers("jvms", Answers.Jvms.class),
          run.answers("witness", Answers.Witness.class).stream().findAny().orElse(null));
    }
  }

  private Launcher launcher(Path folder) {
    return new Launcher(top(folder).orElse(folder), env);
  }

  /** The nearest folder with settings, as Gradle finds it. */
  private static Optional<Path> top(Path folder) {
    return Stream.iterate(folder.toAbsolutePath(), Objects::nonNull, Path::getParent)
        .filter(above -> firstIn(above, SETTINGS).isPresent())
        .findFirst();
  }

  private static Optional<Path> firstIn(Path folder, List<String> names) {
    return names.stream().map(folder::resolve).filter(Files::isRegularFile).findFirst();
  }
}
