package org.envmatrix.project.maven;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.envmatrix.project.build.TestSettings;

/** The JVM that one execution of Surefire would start. */
record SurefireJvm(SurefireParameters given) {
  private static final Pattern WORD = Pattern.compile("(?:\"[^\"]*\"|'[^']*'|\\S)++");
  private static final Pattern QUOTED = Pattern.compile("([\"'])(.*?)\\1");

  /** Surefire sets properties in a JVM that is running, which has read these already. */
  private static final Set<String> READ_AT_START =
      Set.of("java.library.path", "file.encoding", "line.separator");

  /** The properties by which people set up Maven itself. */
  private static final Pattern FOR_MAVEN =
      Pattern.compile("(maven|aether|surefire|style|org\\.slf4j\\.simpleLogger)\\..*");

  TestSettings.Jvm read() {
    List<String> args = new ArrayList<>(argLine());
    systemProperties().forEach((name, value) -> args.add("-D" + name + "=" + value));
    Map<String, String> env = given.pairs("environmentVariables");
    env.entrySet().removeIf(e -> !given.isFilled(TestSettings.variable(e.getKey()), e.getValue()));
    boolean freshJvms =
        !given.flag("reuseForks", true) || given.text("forkMode").matches("(?i)always|pertest");
    return new TestSettings.Jvm(
        args,
        env,
        given.flag("enableAssertions", true),
        given.path("workingDirectory").orElse(given.folder()),
        freshJvms ? 1 : 0);
  }

  private List<String> argLine() {
    String line = given.isPrivate("argLine") ? PrivateValues.HIDDEN : given.raw("argLine");
    return WORD.matcher(line)
        .results()
        .map(word -> QUOTED.matcher(word.group()).replaceAll("$2"))
        .filter(word -> given.isFilled(nameOf(word), word))
        .toList();
  }

  private static String nameOf(String option) {
    return option.matches("-D[\\w.-]+=.*")
        ? TestSettings.property(option.substring(2, option.indexOf('=')))
        : "a part of argLine";
  }

  /** The later ones win, as in Surefire. */
  private Map<String, String> systemProperties() {
    Map<String, String> all = new LinkedHashMap<>(given.pairs("systemProperties"));
    Map<String, String> fromFile = fromFile();
    all.putAll(fromFile);
    all.putAll(given.pairs("systemPropertyVariables"));
    if (given.flag("promoteUserPropertiesToSystemProperties", true)) {
      addUserProperties(all);
    }
    all.putAll(junitParameters());
    all.keySet().removeAll(READ_AT_START);
    all.entrySet()
        .removeIf(
            e ->
                !e.getValue().equals(fromFile.get(e.getKey()))
                    && !given.isFilled(TestSettings.property(e.getKey()), e.getValue()));
    all.put("basedir", given.folder().toString());
    return all;
  }

  private Map<String, String> fromFile() {
    String name = "systemPropertiesFile";
    if (given.isPrivate(name)) {
      given.notFollowed.add(name);
      return Map.of();
    }
    return parse(name, given.contentOf(name, ISO_8859_1));
  }

  /** Even the name of one from the environment is kept private. */
  private void addUserProperties(Map<String, String> all) {
    MavenArguments arguments = given.maven.arguments;
    new TreeMap<>(arguments.properties)
        .forEach(
            (name, value) -> {
              if (!arguments.forTests.contains(name)
                  || FOR_MAVEN.matcher(name).matches()
                  || SurefireParameters.isSetBy(name)) {
                return;
              }
              if (!arguments.fromEnvironment.contains(name)) {
                all.put(name, value);
              } else if (all.replace(name, PrivateValues.HIDDEN) == null) {
                given.notFollowed.add("a -D in MAVEN_ARGS");
              }
            });
  }

  /** JUnit takes its parameters from the system properties too. The rest is for other providers. */
  private Map<String, String> junitParameters() {
    Map<String, String> properties = given.pairs("properties");
    String text = properties.remove("configurationParameters");
    properties.keySet().forEach(name -> given.notFollowed.add("properties." + name));
    Map<String, String> parameters = parse("configurationParameters", text == null ? "" : text);
    parameters.keySet().removeIf(name -> !given.isFilled("configurationParameters", name));
    return parameters;
  }

  private Map<String, String> parse(String setting, String text) {
    var properties = new Properties();
    try {
      properties.load(new StringReader(text));
    } catch (IOException | IllegalArgumentException malformed) {
      given.notFollowed.add(setting);
    }
    Map<String, String> sorted = new TreeMap<>();
    properties.forEach((name, value) -> sorted.put("" + name, "" + value));
    return sorted;
  }
}
