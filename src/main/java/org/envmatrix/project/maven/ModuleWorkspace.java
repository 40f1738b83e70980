package org.envmatrix.project.maven;

import java.io.File;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.maven.model.Build;
import org.apache.maven.model.Model;
import org.apache.maven.repository.internal.MavenWorkspaceReader;
import org.eclipse.aether.artifact.Artifact;
import org.eclipse.aether.repository.WorkspaceRepository;
import org.jspecify.annotations.Nullable;

/** Lets a dependency on another module be that module's classes, and not an installed old jar. */
final class ModuleWorkspace implements MavenWorkspaceReader {
  private final WorkspaceRepository repository = new WorkspaceRepository();
  private final Reactor reactor;
  private final EffectivePoms poms;

  /** The POMs of the modules whose classes were asked for. */
  final Set<Path> used = new LinkedHashSet<>();

  ModuleWorkspace(Reactor reactor, EffectivePoms poms) {
    this.reactor = reactor;
    this.poms = poms;
  }

  @Override
  public WorkspaceRepository getRepository() {
    return repository;
  }

  @Override
  public @Nullable Model findModel(Artifact artifact) {
    return module(artifact)
        .filter(model -> model.getVersion().equals(artifact.getBaseVersion()))
        .orElse(null);
  }

  @Override
  public List<String> findVersions(Artifact artifact) {
    return module(artifact).map(Model::getVersion).stream().toList();
  }

  @Override
  public @Nullable File findArtifact(Artifact artifact) {
    Model model = findModel(artifact);
    if (model == null) {
      return null;
    } else if (artifact.getExtension().equals("pom")) {
      return model.getPomFile();
    }
    used.add(model.getPomFile().toPath());
    Build build = model.getBuild();
    String classifier = artifact.getClassifier();
    var attached =
        new File(
            build.getDirectory(),
            "%s-%s.%s".formatted(build.getFinalName(), classifier, artifact.getExtension()));
    return switch (classifier) {
      case "" -> new File(build.getOutputDirectory());
      case "tests" -> new File(build.getTestOutputDirectory());
      default -> attached.isFile() ? attached : null;
    };
  }

  private Optional<Model> module(Artifact artifact) {
    return reactor
        .find(artifact)
        .map(poms::of)
        .filter(model -> model.getGroupId().equals(artifact.getGroupId()));
  }
}
