package org.envmatrix.project.maven;

import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.maven.model.Model;
import org.apache.maven.repository.internal.ArtifactDescriptorReaderDelegate;
import org.eclipse.aether.RepositoryException;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.RepositorySystemSession;
import org.eclipse.aether.artifact.Artifact;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.collection.CollectRequest;
import org.eclipse.aether.graph.DependencyNode;
import org.eclipse.aether.resolution.ArtifactDescriptorRequest;
import org.eclipse.aether.resolution.ArtifactDescriptorResult;
import org.eclipse.aether.resolution.ArtifactRequest;
import org.eclipse.aether.resolution.ArtifactResult;
import org.eclipse.aether.util.artifact.JavaScopes;
import org.eclipse.aether.util.graph.visitor.PreorderNodeListGenerator;
import org.envmatrix.InputException;
import org.envmatrix.project.build.Dependency;

/** Works out a module's class path, with Maven's rules for scopes, exclusions and conflicts. */
record ClassPathResolver(
    RepositorySystem system,
    RepositorySystemSession session,
    UnaryOperator<List<Dependency>> wanted) {

  List<Dependency> of(Model model) {
    try {
      List<DependencyNode> nodes = collect(model);
      Set<Dependency> needed =
          Set.copyOf(wanted.apply(nodes.stream().map(ClassPathResolver::entry).toList()));
      List<ArtifactRequest> requests =
          nodes.stream()
              .filter(node -> needed.contains(entry(node)))
              .map(ArtifactRequest::new)
              .toList();
      for (ArtifactResult found : system.resolveArtifacts(session, requests)) {
        found.getRequest().getDependencyNode().setArtifact(found.getArtifact());
      }
      return nodes.stream().map(ClassPathResolver::entry).toList();
    } catch (RepositoryException e) {
      String reason = "" + ExceptionUtils.getRootCause(e).getMessage();
      String what = "" + e.getMessage();
      throw new InputException(
          "The dependencies of %s do not resolve. %s. 'mvn test-compile' has to work there first."
              .formatted(model.getPomFile(), what.contains(reason) ? what : what + ": " + reason),
          e);
    }
  }

  private List<DependencyNode> collect(Model model) throws RepositoryException {
    var declared = new ArtifactDescriptorResult(new ArtifactDescriptorRequest());
    declared.setArtifact(
        new DefaultArtifact(model.getGroupId(), model.getArtifactId(), "jar", model.getVersion()));
    new ArtifactDescriptorReaderDelegate().populateResult(session, declared, model);
    var request =
        new CollectRequest(
            declared.getDependencies(),
            declared.getManagedDependencies(),
            system.newResolutionRepositories(session, declared.getRepositories()));
    request.setRootArtifact(declared.getArtifact());
    var inOrder = new PreorderNodeListGenerator();
    system.collectDependencies(session, request).getRoot().accept(inOrder);
    return inOrder.getNodes().stream()
        .filter(node -> node.getArtifact().getExtension().equals("jar"))
        .toList();
  }

  private static Dependency entry(DependencyNode node) {
    Artifact artifact = node.getArtifact();
    return new Dependency(
        artifact.getGroupId(),
        artifact.getArtifactId(),
        artifact.getClassifier(),
        artifact.getBaseVersion(),
        node.getDependency().getScope().equals(JavaScopes.TEST),
        artifact.getFile() == null ? null : artifact.getFile().toPath());
  }
}
