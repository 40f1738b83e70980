package org.envmatrix.project.maven;

import java.nio.file.Path;
import org.eclipse.aether.AbstractRepositoryListener;
import org.eclipse.aether.RepositoryEvent;
import org.eclipse.aether.repository.LocalRepositoryManager;
import org.envmatrix.project.build.Inputs;

/** Notes each POM that the resolver looks for, and each list of versions or snapshots. */
final class RepositoryWitness extends AbstractRepositoryListener {
  private final Inputs inputs;

  RepositoryWitness(Inputs inputs) {
    this.inputs = inputs;
  }

  @Override
  public void artifactResolved(RepositoryEvent event) {
    if (event.getArtifact().getExtension().equals("pom")) {
      LocalRepositoryManager local = event.getSession().getLocalRepositoryManager();
      inputs.note(
          Inputs.Kind.STORED, in(local, local.getPathForLocalArtifact(event.getArtifact())));
    }
  }

  @Override
  public void metadataResolved(RepositoryEvent event) {
    LocalRepositoryManager local = event.getSession().getLocalRepositoryManager();
    Path installed = in(local, local.getPathForLocalMetadata(event.getMetadata()));
    inputs.note(Inputs.Kind.STORED, installed);
    inputs.note(Inputs.Kind.STORED, installed.resolveSibling(""));
    if (event.getFile() != null) {
      inputs.note(Inputs.Kind.STORED, event.getFile());
    }
  }

  private static Path in(LocalRepositoryManager local, String path) {
    return local.getRepository().getBasedir().toPath().resolve(path);
  }
}
