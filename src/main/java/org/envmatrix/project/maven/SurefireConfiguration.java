package org.envmatrix.project.maven;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.maven.model.Model;
import org.apache.maven.model.PluginContainer;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.envmatrix.project.build.TestSettings;

/** Reads what a POM tells Surefire, without which a sound suite might fail. */
final class SurefireConfiguration {
  private static final List<String> DEFAULT_INCLUDES =
      List.of("**/Test*.java", "**/*Test.java", "**/*Tests.java", "**/*TestCase.java");

  /** What a plug-in would have filled in, such as the agent that measures coverage. */
  private static final Pattern UNFILLED = Pattern.compile("[$@]\\{[^}]*}");

  /**
   * Agents and native libraries of the host are not in a cell, and must not stand in for its own.
   */
  private static final Pattern OF_THE_HOST =
      Pattern.compile("(-javaagent|-agentpath|-Djava\\.library\\.path|-Djava\\.io\\.tmpdir)\\b.*");

  private static final Pattern WORD = Pattern.compile("(?:\"[^\"]*\"|'[^']*'|\\S)++");
  private static final Pattern QUOTED = Pattern.compile("([\"'])(.*?)\\1");

  private static final List<String> CELLS_OWN_VARIABLES =
      List.of("PATH", "LD_LIBRARY_PATH", "LD_PRELOAD", "CUDA_VISIBLE_DEVICES");

  private final Model model;
  private final Xpp3Dom configuration;

  private SurefireConfiguration(Model model) {
    this.model = model;
    configuration = elements(model).findFirst().orElse(new Xpp3Dom("configuration"));
  }

  /** The plug-in's configuration, and then that under pluginManagement. */
  static Stream<Xpp3Dom> elements(Model model) {
    return Stream.ofNullable(model.getBuild())
        .flatMap(build -> Stream.<PluginContainer>of(build, build.getPluginManagement()))
        .filter(Objects::nonNull)
        .flatMap(container -> container.getPlugins().stream())
        .filter(plugin -> "maven-surefire-plugin".equals(plugin.getArtifactId()))
        .flatMap(plugin -> Stream.ofNullable((Xpp3Dom) plugin.getConfiguration()));
  }

  static TestSettings of(Model model) {
    return new SurefireConfiguration(model).read();
  }

  private TestSettings read() {
    List<String> jvmArgs = new ArrayList<>(argLine());
    pairs("systemPropertyVariables").forEach((name, text) -> jvmArgs.add("-D" + name + "=" + text));
    jvmArgs.removeIf(OF_THE_HOST.asMatchPredicate());
    Map<String, String> env = pairs("environmentVariables");
    env.keySet().removeAll(CELLS_OWN_VARIABLES);
    List<String> includes = new ArrayList<>();
    List<String> excludes = new ArrayList<>(patterns("excludes"));
    for (String pattern : patterns("includes")) {
      (pattern.startsWith("!") ? excludes : includes).add(pattern.replaceFirst("^!\\s*", ""));
    }
    return new TestSettings(
        includes.isEmpty() ? DEFAULT_INCLUDES : includes, excludes, tags(), jvmArgs, env);
  }

  private List<String> tags() {
    List<String> options = new ArrayList<>();
    for (String name : List.of("groups", "excludedGroups")) {
      Xpp3Dom given = configuration.getChild(name);
      String tags = given == null ? model.getProperties().getProperty(name, "") : text(given);
      if (!tags.isBlank() && !UNFILLED.matcher(tags).find()) {
        options.add("-Denvmatrix." + name + "=" + tags.strip().replaceAll("\\s+", " "));
      }
    }
    return options;
  }

  private List<String> argLine() {
    Xpp3Dom given = configuration.getChild("argLine");
    String property = model.getProperties().getProperty("argLine", "");
    String line = given == null ? property : text(given).replace("@{argLine}", property);
    return WORD.matcher(UNFILLED.matcher(relative(line)).replaceAll(""))
        .results()
        .map(word -> QUOTED.matcher(word.group()).replaceAll("$2"))
        .toList();
  }

  private Map<String, String> pairs(String name) {
    Map<String, String> pairs = new LinkedHashMap<>();
    children(name).forEach(child -> pairs.put(child.getName(), relative(text(child))));
    pairs.values().removeIf(UNFILLED.asPredicate());
    return pairs;
  }

  private List<String> patterns(String name) {
    return children(name)
        .map(SurefireConfiguration::text)
        .flatMap(
            text -> Stream.of(text.startsWith("%regex[") ? new String[] {text} : text.split(",")))
        .map(String::strip)
        .filter(pattern -> !pattern.isEmpty() && !UNFILLED.matcher(pattern).find())
        .toList();
  }

  private Stream<Xpp3Dom> children(String name) {
    return Stream.ofNullable(configuration.getChild(name))
        .flatMap(in -> Stream.of(in.getChildren()));
  }

  private String relative(String text) {
    return text.replace(model.getProjectDirectory().getPath(), ".");
  }

  private static String text(Xpp3Dom element) {
    return Objects.requireNonNullElse(element.getValue(), "");
  }
}
