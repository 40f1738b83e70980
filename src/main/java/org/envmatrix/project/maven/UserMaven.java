package org.envmatrix.project.maven;

import eu.maveniverse.maven.mima.context.Context;
import eu.maveniverse.maven.mima.context.ContextOverrides;
import eu.maveniverse.maven.mima.context.Runtimes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.maven.settings.Mirror;
import org.apache.maven.settings.Settings;
import org.apache.maven.settings.building.DefaultSettingsBuilderFactory;
import org.apache.maven.settings.building.DefaultSettingsBuildingRequest;
import org.apache.maven.settings.building.SettingsBuildingException;
import org.eclipse.aether.DefaultRepositorySystemSession;
import org.eclipse.aether.RepositorySystemSession;
import org.eclipse.aether.repository.RepositoryPolicy;
import org.eclipse.aether.repository.WorkspaceReader;
import org.eclipse.aether.util.repository.SimpleArtifactDescriptorPolicy;
import org.envmatrix.InputException;
import org.envmatrix.packages.maven.MavenSession;
import org.envmatrix.project.build.Inputs;

/**
 * Maven Resolver with the user's settings. It fetches what the local repository lacks and renews
 * nothing, so snapshots and ranges stay those of the last build.
 */
final class UserMaven implements AutoCloseable {
  /** Profiles choose natives by these, and they have to suit a cell, whatever this machine is. */
  private static final Map<String, String> CELL_PLATFORM =
      Map.of(
          "os.name", "Linux",
          "os.arch", "amd64",
          "os.detected.name", "linux",
          "os.detected.arch", "x86_64",
          "os.detected.classifier", "linux-x86_64");

  /** The last two are Maven 4's. */
  private static final List<String> TOP_FOLDER =
      List.of(
          "maven.multiModuleProjectDirectory", "session.rootDirectory", "project.rootDirectory");

  private static final String HTTP_BLOCKER = "maven-default-http-blocker";

  final Inputs inputs;
  final MavenArguments arguments;
  final Map<String, String> system = new HashMap<>();
  final Settings settings;
  final Context context;

  UserMaven(Path folder, Inputs inputs, boolean offline) throws IOException {
    this.inputs = inputs;
    arguments = new MavenArguments(folder, inputs);
    System.getProperties().forEach((name, value) -> system.put("" + name, "" + value));
    inputs.env.forEach((name, value) -> system.put("env." + name, value));
    system.putAll(CELL_PLATFORM);
    TOP_FOLDER.forEach(name -> system.put(name, arguments.top.toString()));
    try {
      settings = readSettings();
      context = open(offline);
    } catch (SettingsBuildingException | IllegalStateException e) {
      throw new InputException(
          "Maven's settings cannot be used: " + ExceptionUtils.getRootCause(e).getMessage(), e);
    }
  }

  /** A session that looks in this workspace before any repository. */
  RepositorySystemSession session(WorkspaceReader workspace) {
    return new DefaultRepositorySystemSession(context.repositorySystemSession())
        .setWorkspaceReader(workspace)
        .setSystemProperties(system)
        .setUpdatePolicy(RepositoryPolicy.UPDATE_POLICY_NEVER)
        .setArtifactDescriptorPolicy(new SimpleArtifactDescriptorPolicy(true, true))
        .setRepositoryListener(new RepositoryWitness(inputs));
  }

  static Properties properties(Map<String, String> values) {
    var properties = new Properties();
    properties.putAll(values);
    return properties;
  }

  private Settings readSettings() throws SettingsBuildingException {
    Path usual = Path.of(System.getProperty("user.home"), ".m2/settings.xml");
    Path own = Objects.requireNonNullElse(arguments.settings, usual);
    Optional<Path> global =
        MavenSession.installation(inputs.env)
            .or(() -> Optional.ofNullable(system.get("maven.home")).map(Path::of))
            .map(home -> home.resolve("conf/settings.xml"));
    inputs.note(Inputs.Kind.EDITED, own);
    global.ifPresent(file -> inputs.note(Inputs.Kind.EDITED, file));
    var request =
        new DefaultSettingsBuildingRequest()
            .setUserSettingsFile(own.toFile())
            .setGlobalSettingsFile(global.map(Path::toFile).orElse(null))
            .setSystemProperties(properties(system))
            .setUserProperties(properties(arguments.properties));
    return withoutPlainHttp(
        new DefaultSettingsBuilderFactory().newInstance().build(request).getEffectiveSettings());
  }

  /** Maven's own settings have had this mirror since 3.8.1. A user's of the same id replaces it. */
  private static Settings withoutPlainHttp(Settings settings) {
    if (settings.getMirrors().stream().noneMatch(mirror -> HTTP_BLOCKER.equals(mirror.getId()))) {
      var blocker = new Mirror();
      blocker.setId(HTTP_BLOCKER);
      blocker.setMirrorOf("external:http:*");
      blocker.setUrl("http://blocked.invalid/");
      blocker.setBlocked(true);
      settings.addMirror(blocker);
    }
    return settings;
  }

  private Context open(boolean offline) {
    ContextOverrides.Builder overrides =
        ContextOverrides.create()
            .withUserSettings(true)
            .withEffectiveSettings(settings)
            .offline(offline)
            .systemProperties(system)
            .userProperties(arguments.properties)
            .withActiveProfileIds(arguments.activeProfiles)
            .withInactiveProfileIds(arguments.inactiveProfiles);
    String local = arguments.properties.get("maven.repo.local");
    if (local != null) {
      overrides.withLocalRepositoryOverride(arguments.top.resolve(local));
    }
    return Runtimes.INSTANCE.getRuntime().create(overrides.build());
  }

  @Override
  public void close() {
    context.close();
  }
}
