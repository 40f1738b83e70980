package org.envmatrix.project.maven;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.maven.model.Build;
import org.apache.maven.model.Model;
import org.apache.maven.model.Resource;
import org.envmatrix.project.build.BuildModule;
import org.envmatrix.project.build.Dependency;
import org.envmatrix.project.build.SourceSet;
import org.envmatrix.project.build.SourceSet.Resources;
import org.envmatrix.project.maven.ClassPathResolver.Entry;

/** Puts an effective POM and its class path into the terms that all build tools share. */
record PomModule(UserMaven maven, Model model, List<Entry> classPath) {
  /** Their plug-ins compile these neighbours of src/main/java and src/test/java. */
  private static final List<String> LANGUAGES = List.of("kotlin", "scala", "groovy");

  BuildModule read() {
    return new BuildModule(
        model.getArtifactId(),
        model.getProjectDirectory().toPath(),
        Path.of(model.getBuild().getDirectory()),
        sourceSet(false),
        sourceSet(true),
        new SurefirePlugin(maven, model).executions(sourceSet(true).dependencies()),
        null);
  }

  private SourceSet sourceSet(boolean tests) {
    Build build = model.getBuild();
    Path main = Path.of(build.getOutputDirectory());
    Path classes = tests ? Path.of(build.getTestOutputDirectory()) : main;
    Path java = Path.of(tests ? build.getTestSourceDirectory() : build.getSourceDirectory());
    Path usual = model.getProjectDirectory().toPath().resolve(tests ? "src/test" : "src/main");
    List<Resource> resources = tests ? build.getTestResources() : build.getResources();
    List<Dependency> dependencies =
        classPath.stream().filter(e -> tests || !e.testOnly()).map(Entry::dependency).toList();
    Stream<Path> files = dependencies.stream().map(Dependency::file).filter(Objects::nonNull);
    return new SourceSet(
        List.of(classes),
        Stream.concat(Stream.of(java), LANGUAGES.stream().map(usual::resolve)).distinct().toList(),
        resources.stream()
            .filter(resource -> resource.getDirectory() != null)
            .map(resource -> resources(resource, classes))
            .toList(),
        Stream.concat(Stream.of(classes, main), files).distinct().toList(),
        dependencies);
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
