package org.envmatrix.project.maven;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.maven.model.Model;
import org.apache.maven.model.ModelBase;
import org.apache.maven.model.Parent;
import org.apache.maven.model.io.DefaultModelReader;
import org.apache.maven.model.io.ModelReader;
import org.eclipse.aether.artifact.Artifact;
import org.eclipse.aether.repository.WorkspaceReader;
import org.eclipse.aether.repository.WorkspaceRepository;
import org.jspecify.annotations.Nullable;

/**
 * The POMs of a multi-module build as they are written, those of every profile included. Modules
 * find each other here, so none has to be installed.
 */
final class Reactor implements WorkspaceReader {
  private final WorkspaceRepository repository = new WorkspaceRepository();
  private final Path root;
  private final Consumer<Path> note;
  private final Map<Path, Model> poms = new LinkedHashMap<>();

  private Reactor(Path root, Consumer<Path> note) {
    this.root = root;
    this.note = note;
    add(root);
  }

  /**
   * The outermost build that has this POM among its modules.
   *
   * @param note is told of every file before it is looked for
   */
  static Reactor around(Path pom, Consumer<Path> note) {
    var outermost = new Reactor(pom, note);
    for (Path above = pom.resolveSibling("").getParent();
        above != null;
        above = above.getParent()) {
      // Its subprojects would not be seen, and an installed old jar would stand in for one.
      Maven4.refuseModel(above.resolve("pom.xml"));
      var candidate = new Reactor(above.resolve("pom.xml"), note);
      outermost = candidate.poms.containsKey(pom) ? candidate : outermost;
    }
    return outermost;
  }

  /** The POM that a {@code module} or a {@code relativePath} names. */
  static Path pomAt(Path from, String path) {
    Path named = from.resolveSibling(path.strip().replace('\\', '/')).normalize();
    return Files.isRegularFile(named) ? named : named.resolve("pom.xml");
  }

  Path root() {
    return root;
  }

  /** A version that is still a placeholder, such as ${revision}, might be any. */
  Optional<Path> find(Artifact artifact) {
    return poms.entrySet().stream()
        .filter(pom -> mayBe(pom.getValue(), artifact))
        .map(Map.Entry::getKey)
        .findFirst();
  }

  @Override
  public WorkspaceRepository getRepository() {
    return repository;
  }

  @Override
  public @Nullable File findArtifact(Artifact pom) {
    return find(pom).map(Path::toFile).orElse(null);
  }

  @Override
  public List<String> findVersions(Artifact pom) {
    Optional<String> written = find(pom).map(poms::get).map(Model::getVersion);
    return written.map(text -> text.contains("${") ? pom.getBaseVersion() : text).stream().toList();
  }

  private static boolean mayBe(Model model, Artifact artifact) {
    return artifact.getArtifactId().equals(model.getArtifactId())
        && mayBe("" + model.getGroupId(), artifact.getGroupId())
        && mayBe("" + model.getVersion(), artifact.getBaseVersion());
  }

  private static boolean mayBe(String written, String wanted) {
    return written.equals(wanted) || written.contains("${") || wanted.matches("[\\[(].*");
  }

  private void add(Path pom) {
    Model model = poms.containsKey(pom) ? null : read(pom).orElse(null);
    if (model == null) {
      return;
    }
    Parent parent = Objects.requireNonNullElse(model.getParent(), new Parent());
    model.setGroupId(model.getGroupId() == null ? parent.getGroupId() : model.getGroupId());
    model.setVersion(model.getVersion() == null ? parent.getVersion() : model.getVersion());
    poms.put(pom, model);
    noteParents(pom, model, 0);
    Stream.<ModelBase>concat(Stream.of(model), model.getProfiles().stream())
        .flatMap(part -> part.getModules().stream())
        .forEach(module -> add(pomAt(pom, module)));
  }

  /** Maven looks for a parent on the disk first, be it a module or not. */
  private void noteParents(Path pom, Model model, int depth) {
    Parent parent = model.getParent();
    if (parent != null && !parent.getRelativePath().isBlank() && depth < 20) {
      Path file = pomAt(pom, parent.getRelativePath());
      if (!poms.containsKey(file)) {
        read(file).ifPresent(above -> noteParents(file, above, depth + 1));
      }
    }
  }

  /** Empty for a POM that is absent or wrong. If it matters, building its model says so. */
  private Optional<Model> read(Path pom) {
    note.accept(pom);
    try {
      return Optional.of(
          new DefaultModelReader().read(pom.toFile(), Map.of(ModelReader.IS_STRICT, false)));
    } catch (IOException e) {
      return Optional.empty();
    }
  }
}
