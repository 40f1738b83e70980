package org.envmatrix.project.maven;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.maven.model.Model;
import org.envmatrix.ShellWords;
import org.envmatrix.packages.maven.MavenSession;
import org.envmatrix.project.build.BuildModule;
import org.envmatrix.project.build.BuildReader;
import org.envmatrix.project.build.BuildTool;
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
  public List<String> circumstances() {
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
    return "mvn" + file + (clean ? " clean" : "") + " test-compile";
  }

  @Override
  public ProjectBuild read(Path pom, Inputs inputs) throws IOException {
    try (var maven = new UserMaven(pom.resolveSibling(""), inputs, offline)) {
      Reactor reactor = Reactor.around(pom, file -> inputs.note(Inputs.Kind.EDITED, file));
      var poms = new EffectivePoms(maven, reactor);
      var workspace = new ModuleWorkspace(reactor, poms);
      var classPaths =
          new ClassPathResolver(maven.context.repositorySystem(), maven.session(workspace));
      Set<Path> own = new LinkedHashSet<>();
      addWithModules(pom, poms, own);
      List<BuildModule> modules = new ArrayList<>();
      for (Model model : own.stream().map(poms::of).toList()) {
        if (!model.getPackaging().equals("pom")) {
          modules.add(new PomModule(maven, model, classPaths.of(model)).read());
        }
      }
      List<BuildModule> siblings =
          workspace.used.stream()
              .filter(used -> !own.contains(used))
              .map(used -> new PomModule(maven, poms.of(used), List.of()).read())
              .toList();
      return new ProjectBuild(BuildTool.MAVEN, reactor.root(), modules, siblings, List.of());
    }
  }

  private static void addWithModules(Path pom, EffectivePoms poms, Set<Path> all) {
    if (all.add(pom)) {
      poms.of(pom)
          .getModules()
          .forEach(name -> addWithModules(Reactor.pomAt(pom, name), poms, all));
    }
  }
}
