package org.envmatrix.project.maven;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.maven.model.Build;
import org.apache.maven.model.Model;
import org.apache.maven.model.Resource;
import org.envmatrix.project.build.BuildModule;
import org.envmatrix.project.build.BuildModule.Output;
import org.envmatrix.project.build.BuildModule.Resources;
import org.envmatrix.project.build.Dependency;
import org.envmatrix.project.build.ProjectBuild;

/** Asks Maven's libraries about a project and its modules. */
final class BuildReader {
  /** Their plug-ins compile these neighbours of src/main/java and src/test/java. */
  private static final List<String> LANGUAGES = List.of("kotlin", "scala", "groovy");

  private BuildReader() {}

  static ProjectBuild read(
      Path pom, UnaryOperator<List<Dependency>> wanted, Inputs inputs, boolean offline)
      throws IOException {
    try (var maven = new UserMaven(pom.resolveSibling(""), inputs, offline)) {
      Reactor reactor = Reactor.around(pom, file -> inputs.note(Inputs.Kind.EDITED, file));
      var poms = new EffectivePoms(maven, reactor);
      var workspace = new ModuleWorkspace(reactor, poms);
      var classPaths =
          new ClassPathResolver(maven.context.repositorySystem(), maven.session(workspace), wanted);
      Set<Path> own = new LinkedHashSet<>();
      addWithModules(pom, poms, own);
      List<BuildModule> modules = new ArrayList<>();
      for (Model model : own.stream().map(poms::of).toList()) {
        if (!model.getPackaging().equals("pom")) {
          modules.add(module(model, classPaths.of(model)));
        }
      }
      List<BuildModule> siblings =
          workspace.used.stream()
              .filter(used -> !own.contains(used))
              .map(used -> module(poms.of(used), List.of()))
              .toList();
      return new ProjectBuild(reactor.root(), modules, siblings);
    }
  }

  private static void addWithModules(Path pom, EffectivePoms poms, Set<Path> all) {
    if (all.add(pom)) {
      poms.of(pom)
          .getModules()
          .forEach(name -> addWithModules(Reactor.pomAt(pom, name), poms, all));
    }
  }

  private static BuildModule module(Model model, List<Dependency> dependencies) {
    Build build = model.getBuild();
    Path folder = model.getProjectDirectory().toPath();
    return new BuildModule(
        model.getArtifactId(),
        folder,
        Path.of(build.getDirectory()),
        output(
            build.getOutputDirectory(),
            build.getSourceDirectory(),
            folder.resolve("src/main"),
            build.getResources()),
        output(
            build.getTestOutputDirectory(),
            build.getTestSourceDirectory(),
            folder.resolve("src/test"),
            build.getTestResources()),
        dependencies,
        SurefireConfiguration.of(model));
  }

  private static Output output(String classes, String java, Path usual, List<Resource> resources) {
    Stream<Path> sources =
        Stream.concat(Stream.of(Path.of(java)), LANGUAGES.stream().map(usual::resolve));
    return new Output(
        Path.of(classes),
        sources.distinct().toList(),
        resources.stream()
            .filter(resource -> resource.getDirectory() != null)
            .map(resource -> resources(resource, Path.of(classes)))
            .toList());
  }

  private static Resources resources(Resource resource, Path classes) {
    return new Resources(
        Path.of(resource.getDirectory()),
        classes.resolve(Objects.requireNonNullElse(resource.getTargetPath(), "")),
        resource.getIncludes(),
        resource.getExcludes(),
        resource.isFiltering());
  }
}
