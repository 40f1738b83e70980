package org.envmatrix.packages.maven;

import eu.maveniverse.maven.mima.context.Context;
import eu.maveniverse.maven.mima.context.ContextOverrides;
import eu.maveniverse.maven.mima.context.Runtimes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.eclipse.aether.DefaultRepositorySystemSession;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.repository.RemoteRepository;
import org.eclipse.aether.util.repository.SimpleArtifactDescriptorPolicy;
import org.eclipse.aether.util.repository.SimpleResolutionErrorPolicy;
import org.envmatrix.packages.source.PinnedProgram;
import org.jspecify.annotations.Nullable;

/** Maven's resolver with the user's mirrors, proxies and credentials. It starts when first used. */
public final class MavenSession {
  private final ContextOverrides settings;
  private @Nullable Context context;

  public MavenSession(ContextOverrides settings) {
    this.settings = settings;
  }

  /** With the global settings of the Maven that the user runs, and the user's own over them. */
  public static MavenSession of(Map<String, String> env, boolean offline) {
    var settings = ContextOverrides.create().withUserSettings(true).offline(offline);
    installation(env).ifPresent(settings::withMavenSystemHomeOverride);
    return new MavenSession(settings.build());
  }

  /** Homebrew's mvn is a wrapper, beside a folder libexec that holds the real installation. */
  public static Optional<Path> installation(Map<String, String> env) {
    Stream<Path> named =
        Stream.ofNullable(env.get("MAVEN_HOME")).filter(home -> !home.isEmpty()).map(Path::of);
    Stream<Path> onPath =
        PinnedProgram.onPath("mvn", env).stream()
            .map(MavenSession::aboveBin)
            .flatMap(home -> Stream.of(home, home.resolve("libexec")));
    return Stream.concat(named, onPath)
        .filter(home -> Files.isRegularFile(home.resolve("conf/settings.xml")))
        .findFirst();
  }

  private static Path aboveBin(Path mvn) {
    try {
      return mvn.toRealPath().resolve("../..").normalize();
    } catch (IOException justRemoved) {
      return mvn;
    }
  }

  RepositorySystem system() throws IOException {
    return context().repositorySystem();
  }

  List<RemoteRepository> repositories() throws IOException {
    return context().remoteRepositories();
  }

  private synchronized Context context() throws IOException {
    if (context == null) {
      try {
        context = Runtimes.INSTANCE.getRuntime().create(settings);
      } catch (IllegalStateException e) {
        throw new IOException(
            "Maven's settings cannot be used: " + ExceptionUtils.getRootCause(e).getMessage(), e);
      }
    }
    return context;
  }

  /**
   * A session that remembers no earlier failure, and reads POMs as Maven would in a cell. Some
   * choose their natives by the system.
   */
  DefaultRepositorySystemSession forCells() throws IOException {
    var session = new DefaultRepositorySystemSession(context().repositorySystemSession());
    // A jar may have no POM. Offline, one that was never fetched must not pass for that.
    boolean mayLackPom = !session.isOffline();
    return session
        .setResolutionErrorPolicy(new SimpleResolutionErrorPolicy(false, false))
        .setArtifactDescriptorPolicy(new SimpleArtifactDescriptorPolicy(mayLackPom, false))
        .setSystemProperty("os.name", "Linux")
        .setSystemProperty("os.arch", "amd64");
  }
}
