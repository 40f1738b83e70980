package org.envmatrix.project.maven;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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
record ClassPathResolver(RepositorySystem system, RepositorySystemSession session) {
  record Entry(Dependency dependency, boolean testOnly) {}

  List<Entry> of(Model model) {
    try {
      Map<DependencyNode, String> jars = jarsWithVia(collect(model));
      List<ArtifactRequest> requests =
          jars.keySet().stream()
              .filter(node -> !entry(node, "").dependency().forOtherPlatform())
              .map(ArtifactRequest::new)
              .toList();
      for (ArtifactResult found : system.resolveArtifacts(session, requests)) {
        found.getRequest().getDependencyNode().setArtifact(found.getArtifact());
      }
      return jars.entrySet().stream().map(jar -> entry(jar.getKey(), jar.getValue())).toList();
    } catch (RepositoryException e) {
      String reason = "" + ExceptionUtils.getRootCause(e).getMessage();
      String what = "" + e.getMessage();
      throw new InputException(
          "The dependencies of %s do not resolve. %s. 'mvn test-compile' has to work there first."
              .formatted(model.getPomFile(), what.contains(reason) ? what : what + ": " + reason),
          e);
    }
  }

  private DependencyNode collect(Model model) throws RepositoryException {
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
    return system.collectDependencies(session, request).getRoot();
  }

  /** In the order of the class path, each with the declared dependency that brings it in. */
  private static Map<DependencyNode, String> jarsWithVia(DependencyNode root) {
    Map<DependencyNode, String> jars = new LinkedHashMap<>();
    for (DependencyNode declared : root.getChildren()) {
      var inOrder = new PreorderNodeListGenerator();
      declared.accept(inOrder);
      Artifact top = declared.getArtifact();
      jars.put(declared, "");
      inOrder
          .getNodes()
          .forEach(n -> jars.putIfAbsent(n, top.getGroupId() + ":" + top.getArtifactId()));
    }
    jars.keySet().removeIf(node -> !node.getArtifact().getExtension().equals("jar"));
    return jars;
  }

  private static Entry entry(DependencyNode node, String via) {
    Artifact artifact = node.getArtifact();
    return new Entry(
        new Dependency(
            artifact.getGroupId(),
            artifact.getArtifactId(),
            artifact.getClassifier(),
            artifact.getBaseVersion(),
            via,
            artifact.getFile() == null ? null : artifact.getFile().toPath()),
        node.getDependency().getScope().equals(JavaScopes.TEST));
  }
}
