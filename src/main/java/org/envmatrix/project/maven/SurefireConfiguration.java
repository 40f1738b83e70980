package org.envmatrix.project.maven;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.maven.model.Plugin;
import org.envmatrix.project.build.Dependency;
import org.envmatrix.project.build.TestSettings;
import org.envmatrix.project.build.TestSettings.Choice;

/** Reads what a POM tells one execution of Surefire, without which a sound suite might fail. */
record SurefireConfiguration(SurefireParameters given, Plugin plugin, List<Dependency> classPath) {
  private static final List<String> DEFAULT_INCLUDES =
      List.of("**/Test*.java", "**/*Test.java", "**/*Tests.java", "**/*TestCase.java");
  private static final List<String> DEFAULT_EXCLUDES = List.of("**/*$*");

  /** With JUnit 5 at hand, these releases run JUnit 4 only through its engine. */
  private static final String NEEDS_VINTAGE_ENGINE = "(2\\.22|3\\.[0-5])\\..*";

  /** Among the plug-in's dependencies, these only help it to find JUnit's tests. */
  private static final String FINDS_TESTS =
      "surefire-junit(4|47|-platform)|junit-(jupiter|vintage)-engine|junit-platform-.*";

  /**
   * @param reached whether {@code mvn test} gets to the execution's phase
   */
  TestSettings read(String id, boolean reached) {
    String skippedBy =
        Stream.of("skipTests", "skip", "skipExec")
            .filter(name -> given.flag(name, false))
            .map(name -> name.equals("skip") ? "skip or maven.test.skip" : name)
            .findFirst()
            .orElse(reached ? null : "the phase of " + id);
    TestSettings.Selection selection = selection();
    TestSettings.Jvm jvm = new SurefireJvm(given).read();
    pluginsDependencies()
        .filter(artifact -> !artifact.matches(FINDS_TESTS + "|.*-reporter"))
        .forEach(artifact -> given.notFollowed.add("Surefire's dependency " + artifact));
    if (has("testng")) {
      given.notFollowed.add("TestNG");
    }
    return new TestSettings(id, skippedBy, selection, jvm, List.copyOf(given.notFollowed));
  }

  /** The parameter {@code test} replaces all other patterns. */
  private TestSettings.Selection selection() {
    List<SurefirePattern> specific = parse("test", given.list("test"), "");
    List<SurefirePattern> all = new ArrayList<>(specific);
    if (specific.isEmpty()) {
      addPatterns("includes", "", DEFAULT_INCLUDES, all, specific);
      addPatterns("excludes", "!", DEFAULT_EXCLUDES, all, specific);
    }
    return new TestSettings.Selection(
        SurefirePattern.classFilter(all),
        SurefirePattern.methodFilters(specific),
        new Choice(tags("groups"), tags("excludedGroups")),
        engines(),
        scannedDependencies());
  }

  /** Only those in the parameter's file may name methods. */
  private void addPatterns(
      String name,
      String sign,
      List<String> usual,
      List<SurefirePattern> all,
      List<SurefirePattern> specific) {
    List<String> lines =
        given
            .contentOf(name + "File", UTF_8)
            .lines()
            .filter(line -> !line.strip().startsWith("#"))
            .flatMap(line -> Stream.of(line.split(",")))
            .map(String::strip)
            .filter(pattern -> !pattern.isEmpty())
            .toList();
    List<SurefirePattern> fromFile = parse(name + "File", lines, sign);
    List<SurefirePattern> own = parse(name, given.list(name), sign);
    specific.addAll(fromFile);
    all.addAll(fromFile);
    all.addAll(own.isEmpty() && fromFile.isEmpty() ? parse(name, usual, sign) : own);
  }

  private List<SurefirePattern> parse(String name, List<String> patterns, String sign) {
    List<SurefirePattern> parsed = new ArrayList<>();
    for (String pattern : patterns) {
      try {
        parsed.add(SurefirePattern.parse(sign + pattern));
      } catch (IllegalArgumentException e) {
        given.notFollowed.add(name);
      }
    }
    return parsed;
  }

  /** Without JUnit 5, Surefire has a language of its own for categories. */
  private List<String> tags(String name) {
    List<String> tags = given.list(name).stream().map(tag -> tag.replaceAll("\\s+", " ")).toList();
    if (!hasJUnit5() && !tags.stream().allMatch(tag -> tag.matches("[\\w$]+(\\.[\\w$]+)+"))) {
      given.notFollowed.add(name);
    }
    return tags;
  }

  private Choice engines() {
    List<String> excluded = new ArrayList<>(given.list("excludeJUnit5Engines"));
    if (hasJUnit5()
        && has("junit")
        && !has("junit-vintage-engine")
        && pluginsDependencies().noneMatch(name -> name.matches(".*(vintage|junit4).*"))
        && String.valueOf(plugin.getVersion()).matches(NEEDS_VINTAGE_ENGINE)) {
      excluded.add("junit-vintage");
    }
    return new Choice(given.list("includeJUnit5Engines"), excluded);
  }

  private List<Path> scannedDependencies() {
    List<String> patterns = given.list("dependenciesToScan");
    return classPath.stream()
        .filter(jar -> patterns.stream().anyMatch(pattern -> matches(pattern, jar)))
        .map(Dependency::file)
        .filter(Objects::nonNull)
        .toList();
  }

  /** Takes GROUP[:ARTIFACT[:TYPE[:CLASSIFIER][:VERSION]]], with wildcards. */
  private static boolean matches(String pattern, Dependency jar) {
    String start = jar.group() + ":" + jar.artifact() + ":";
    String version = jar.version() + ":";
    String end = jar.classifier() + ":" + version;
    Stream<String> forms =
        Stream.of(
            "jar:" + version,
            "jar:" + end,
            jar.classifier().equals("tests") ? "test-jar:" + end : "");
    return forms.anyMatch(form -> FilenameUtils.wildcardMatch(start + form, pattern + ":*"));
  }

  private boolean hasJUnit5() {
    return has("junit-platform-commons");
  }

  private boolean has(String artifact) {
    return classPath.stream().anyMatch(jar -> jar.artifact().equals(artifact));
  }

  private Stream<String> pluginsDependencies() {
    return plugin.getDependencies().stream().map(dependency -> dependency.getArtifactId());
  }
}
