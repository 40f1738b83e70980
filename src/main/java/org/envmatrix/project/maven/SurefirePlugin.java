package org.envmatrix.project.maven;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.maven.model.ConfigurationContainer;
import org.apache.maven.model.Model;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginContainer;
import org.apache.maven.model.PluginExecution;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.envmatrix.project.build.Dependency;
import org.envmatrix.project.build.TestSettings;

/** Finds the executions of Surefire that {@code mvn test} would run in a module. */
final class SurefirePlugin {
  private static final String USUAL = "default-test";

  private static final Pattern PHASE_UP_TO_TEST =
      Pattern.compile(
          "validate|initialize|(generate|process)(-test)?-(sources|resources|classes)"
              + "|(test-)?compile|test");

  private final UserMaven maven;
  private final Model model;
  private final Plugin plugin;

  SurefirePlugin(UserMaven maven, Model model) {
    this.maven = maven;
    this.model = model;
    // Maven has merged the managed one into the build's own, if the build names the plug-in.
    plugin = declarations(model).findFirst().orElseGet(Plugin::new);
  }

  /** All that a POM has for the plug-in and its executions, under pluginManagement too. */
  static Stream<Xpp3Dom> configurations(Model model) {
    return declarations(model)
        .<ConfigurationContainer>flatMap(
            plugin -> Stream.concat(Stream.of(plugin), plugin.getExecutions().stream()))
        .flatMap(container -> Stream.ofNullable((Xpp3Dom) container.getConfiguration()));
  }

  private static Stream<Plugin> declarations(Model model) {
    return Stream.ofNullable(model.getBuild())
        .flatMap(build -> Stream.<PluginContainer>of(build, build.getPluginManagement()))
        .filter(Objects::nonNull)
        .flatMap(container -> container.getPlugins().stream())
        .filter(plugin -> "maven-surefire-plugin".equals(plugin.getArtifactId()));
  }

  /** The usual one comes first, even if it is switched off. */
  List<TestSettings> executions(List<Dependency> classPath) {
    List<TestSettings> all = new ArrayList<>();
    PluginExecution usual = plugin.getExecutionsAsMap().getOrDefault(USUAL, new PluginExecution());
    all.add(configuration(usual, classPath).read(USUAL, isReached(usual)));
    for (PluginExecution other : plugin.getExecutions()) {
      if (!other.getId().equals(USUAL) && other.getGoals().contains("test") && isReached(other)) {
        all.add(configuration(other, classPath).read(other.getId(), true));
      }
    }
    return all;
  }

  private static boolean isReached(PluginExecution execution) {
    return PHASE_UP_TO_TEST.matcher(requireNonNullElse(execution.getPhase(), "test")).matches();
  }

  private SurefireConfiguration configuration(
      PluginExecution execution, List<Dependency> classPath) {
    Xpp3Dom merged = Xpp3Dom.mergeXpp3Dom(copyOf(execution), copyOf(plugin));
    return new SurefireConfiguration(
        new SurefireParameters(maven, model, merged), plugin, classPath);
  }

  private static Xpp3Dom copyOf(ConfigurationContainer container) {
    return container.getConfiguration() instanceof Xpp3Dom given
        ? new Xpp3Dom(given)
        : new Xpp3Dom("configuration");
  }
}
