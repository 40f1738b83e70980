package org.envmatrix.project.maven;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.envmatrix.ShellWords;
import org.envmatrix.packages.maven.MavenSession;
import org.envmatrix.project.build.BuildReader;
import org.envmatrix.project.build.Inputs;
import org.envmatrix.project.build.ProjectBuild;

/** Asks Maven's libraries about a project and its modules. */
public record MavenReader(Map<String, String> env, boolean offline) implements BuildReader {
  /** A POM may have any name. */
  @Override
  public Optional<Path> buildFile(Path path) {
    return Optional.of(Files.isDirectory(path) ? path.resolve("pom.xml") : path)
        .filter(file -> Files.isRegularFile(file) && file.toString().matches(".*\\.(xml|pom)"));
  }

  /** A profile may depend on the version of Java, and the settings on where things lie. */
  @Override
  public List<String> circumstances(Path pom) {
    return Stream.concat(
            Stream.of("java.version", "java.home", "user.home", "maven.home", "maven.repo.local")
                .map(name -> System.getProperty(name, "")),
            Stream.of("" + MavenSession.installation(env)))
        .toList();
  }

  @Override
  public String compileCommand(ProjectBuild build, boolean clean) {
    Path here = Path.of("").toAbsolutePath();
    Path root = build.root().startsWith(here) ? here.relativize(build.root()) : build.root();
    String file = root.equals(Path.of("pom.xml")) ? "" : " -f " + ShellWords.quote(root.toString());
    String goOn = build.unresolved().isEmpty() ? "" : " --fail-at-end";
    return "mvn" + file + goOn + (clean ? " clean" : "") + " test-compile";
  }

  @Override
  public ProjectBuild read(Path pom, Inputs inputs) throws IOException {
    try (var maven = new UserMaven(pom.resolveSibling(""), inputs, offline)) {
      Maven4.refuseProperties(maven.arguments.top, inputs);
      return new MavenModules(
              maven, Reactor.around(pom, file -> inputs.note(Inputs.Kind.EDITED, file)))
          .read(pom);
    }
  }

  /** Maven goes by the files' times too. */
  @Override
  public boolean isUpToDate(ProjectBuild build, List<Path> outputs) {
    return false;
  }
}
