package org.envmatrix.tables;

import eu.maveniverse.maven.mima.context.Context;
import eu.maveniverse.maven.mima.context.ContextOverrides;
import eu.maveniverse.maven.mima.context.Runtimes;
import java.io.DataInputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.eclipse.aether.RepositoryException;
import org.eclipse.aether.artifact.Artifact;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.repository.LocalArtifactRequest;
import org.eclipse.aether.resolution.ArtifactRequest;
import org.eclipse.aether.resolution.ArtifactResolutionException;
import org.eclipse.aether.resolution.VersionRangeRequest;
import org.eclipse.aether.transfer.ArtifactNotFoundException;
import org.envmatrix.binding.release.NativeName;
import org.envmatrix.binding.release.NativeNeeds;
import org.envmatrix.binding.release.PackedNative;
import org.envmatrix.storage.Json;

/** The jars of a Maven repository. Each is read once, and what it held is noted in a folder. */
final class Jars {
  /**
   * What a jar held.
   *
   * @param java the Java that its classes need, or 0 if it has none
   */
  record Contents(boolean exists, int java, List<NativeNeeds> natives) {}

  private static final int CLASS_FORMAT_OF_JAVA_0 = 44;

  private final Path notes;
  private final Context maven =
      Runtimes.INSTANCE
          .getRuntime()
          .create(ContextOverrides.create().withUserSettings(true).build());

  Jars(Path notes) {
    this.notes = notes;
  }

  /** Oldest first. */
  List<String> versions(String groupAndArtifact) throws RepositoryException {
    var all = new DefaultArtifact(groupAndArtifact + ":[0,)");
    return maven
        .repositorySystem()
        .resolveVersionRange(
            maven.repositorySystemSession(),
            new VersionRangeRequest(all, maven.remoteRepositories(), null))
        .getVersions()
        .stream()
        .map(Object::toString)
        .toList();
  }

  /** Empty if the jar has not been read. */
  Optional<Contents> noted(String coordinates) throws IOException {
    Path note = note(coordinates);
    return Files.exists(note)
        ? Optional.of(Json.MAPPER.readValue(note.toFile(), Contents.class))
        : Optional.empty();
  }

  /**
   * A jar that had to be downloaded is removed again, since together they take tens of gigabytes.
   */
  void read(String coordinates) throws IOException, RepositoryException {
    if (Files.exists(note(coordinates))) {
      return;
    }
    Artifact artifact = new DefaultArtifact(coordinates);
    var session = maven.repositorySystemSession();
    var local = new LocalArtifactRequest(artifact, maven.remoteRepositories(), null);
    boolean wasThere = session.getLocalRepositoryManager().find(session, local).getFile() != null;
    Contents contents;
    try {
      var request = new ArtifactRequest(artifact, maven.remoteRepositories(), null);
      File jar = maven.repositorySystem().resolveArtifact(session, request).getArtifact().getFile();
      contents = contents(jar);
      if (!wasThere) {
        Files.delete(jar.toPath());
      }
    } catch (ArtifactResolutionException e) {
      if (!e.getResult().getExceptions().stream()
          .allMatch(ArtifactNotFoundException.class::isInstance)) {
        throw e;
      }
      contents = new Contents(false, 0, List.of());
    }
    Files.createDirectories(notes);
    Json.write(note(coordinates), contents);
  }

  private static Contents contents(File jar) throws IOException {
    int java = 0;
    List<NativeNeeds> natives = new ArrayList<>();
    try (ZipFile zip = new ZipFile(jar)) {
      for (ZipEntry entry : Collections.list(zip.entries())) {
        String file = entry.getName().replaceFirst(".*/", "");
        try (var in = new DataInputStream(zip.getInputStream(entry))) {
          if (entry.getName().matches("(?!META-INF|.*module-info).*\\.class")) {
            java = Math.max(java, (int) (in.readLong() & 0xffff) - CLASS_FORMAT_OF_JAVA_0);
          } else if (file.matches(".*\\.(so|dll)") && NativeName.of(file).isPresent()) {
            natives.add(PackedNative.read(file, in).needs());
          }
        }
      }
    }
    return new Contents(true, java, natives);
  }

  private Path note(String coordinates) {
    return notes.resolve(coordinates.replace(':', '_') + ".json");
  }
}
