package org.envmatrix.project.maven;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.maven.model.Model;
import org.envmatrix.InputException;
import org.envmatrix.project.build.BuildModule;
import org.envmatrix.project.build.BuildTool;
import org.envmatrix.project.build.ProjectBuild;
import org.envmatrix.project.build.ProjectBuild.Part;
import org.envmatrix.project.build.UnresolvedModule;

/** Reads a POM and its modules. One that is wrong or does not resolve stops no other. */
final class MavenModules {
  private final UserMaven maven;
  private final Reactor reactor;
  private final EffectivePoms poms;
  private final ModuleWorkspace workspace;
  private final ClassPathResolver classPaths;

  private final Set<Path> seen = new HashSet<>();
  private final Map<Path, BuildModule> modules = new LinkedHashMap<>();
  private final List<UnresolvedModule> unresolved = new ArrayList<>();

  MavenModules(UserMaven maven, Reactor reactor) {
    this.maven = maven;
    this.reactor = reactor;
    poms = new EffectivePoms(maven, reactor);
    workspace = new ModuleWorkspace(reactor, poms);
    classPaths = new ClassPathResolver(maven.context.repositorySystem(), maven.session(workspace));
  }

  ProjectBuild read(Path pom) {
    add(pom);
    Stream<BuildModule> siblings =
        workspace.used.stream()
            .filter(used -> !modules.containsKey(used))
            .map(used -> new PomModule(maven, poms.of(used), List.of()).read());
    List<Part> parts =
        Stream.concat(modules.values().stream(), siblings).flatMap(MavenModules::parts).toList();
    return new ProjectBuild(
        BuildTool.MAVEN,
        reactor.root(),
        List.copyOf(modules.values()),
        parts,
        List.of(),
        List.of(),
        unresolved);
  }

  private void add(Path pom) {
    if (!seen.add(pom)) {
      return;
    }
    String name = "" + pom.resolveSibling("").getFileName();
    try {
      Model model = poms.of(pom);
      name = model.getArtifactId();
      if (!model.getPackaging().equals("pom")) {
        modules.put(pom, new PomModule(maven, model, classPaths.of(model)).read());
      }
      model.getModules().forEach(module -> add(Reactor.pomAt(pom, module)));
    } catch (InputException e) {
      unresolved.add(new UnresolvedModule(name, "" + e.getMessage()));
    }
  }

  private static Stream<Part> parts(BuildModule module) {
    return Stream.of(module.main(), module.test())
        .map(set -> new Part(module.name(), module.folder(), module.target(), set));
  }
}
