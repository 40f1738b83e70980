package org.envmatrix.project.gradle;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.envmatrix.project.build.NameFilter;
import org.envmatrix.project.build.SourceSet;
import org.envmatrix.project.build.TestSettings;
import org.envmatrix.project.build.TestSettings.Choice;

/** Reads what a build tells the task {@code test}, without which a sound suite might fail. */
final class TestTaskSettings {
  private static final String JUNIT_4 = "junit-vintage";
  private static final String DEFAULT_HEAP = "-Xmx512m";

  /** Gradle hands these of its own JVM to every test. */
  private static final Pattern ALWAYS_INHERITED =
      Pattern.compile("file\\.encoding|java\\.io\\.tmpdir|user\\.(country|language|variant)");

  private final Answers.TestTask task;
  private final SourceSet tests;
  private final PrivateValues privateValues;
  private final Set<String> notFollowed;

  TestTaskSettings(Answers.TestTask task, SourceSet tests, PrivateValues privateValues) {
    this.task = task;
    this.tests = tests;
    this.privateValues = privateValues;
    notFollowed = new LinkedHashSet<>(task.notFollowed());
  }

  TestSettings read() {
    var selection =
        new TestSettings.Selection(
            filter(task.files(), NameFilter::ofAntPattern),
            task.filter().equals(Choice.ALL)
                ? List.of()
                : List.of(filter(task.filter(), NameFilter::ofDottedPattern)),
            task.tags(),
            engines(),
            task.scanned().stream().filter(folder -> !tests.outputs().contains(folder)).toList());
    var jvm =
        new TestSettings.Jvm(
            args(), env(), task.assertions(), task.workingFolder(), task.forkEvery());
    return new TestSettings("test", task.skippedBy(), selection, jvm, List.copyOf(notFollowed));
  }

  /** Without useJUnitPlatform() only JUnit 4 runs. With it, JUnit 4 needs its engine. */
  private Choice engines() {
    Choice engines = task.engines();
    if (engines == null) {
      return new Choice(List.of(JUNIT_4), List.of());
    }
    List<String> excluded = new ArrayList<>(engines.excluded());
    if (has("junit") && !has("junit-vintage-engine")) {
      excluded.add(JUNIT_4);
    }
    return new Choice(engines.included(), excluded);
  }

  /** A jar that is named by its path has its version in its name. */
  private boolean has(String artifact) {
    return tests.dependencies().stream()
        .anyMatch(jar -> jar.artifact().matches(artifact + "(-\\d.*)?"));
  }

  private List<String> args() {
    List<String> args = new ArrayList<>();
    if (task.args().stream().noneMatch(arg -> arg.startsWith("-Xmx"))) {
      args.add(DEFAULT_HEAP);
    }
    for (String arg : task.args()) {
      String property = arg.startsWith("-D") ? arg.substring(2).split("=", 2)[0] : "";
      if (task.inheritedProperties().contains(property) && !privateValues.isWritten(property)) {
        if (!ALWAYS_INHERITED.matcher(property).matches()) {
          notFollowed.add("the system properties of Gradle's own JVM");
        }
      } else if (privateValues.isInOption(arg)) {
        notFollowed.add(
            privateValues.isWritten(property)
                ? TestSettings.property(property)
                : "a part of jvmArgs");
      } else {
        args.add(arg);
      }
    }
    return args;
  }

  private Map<String, String> env() {
    Map<String, String> env = new TreeMap<>();
    new TreeMap<>(task.env())
        .forEach(
            (name, value) -> {
              if (privateValues.isInherited(name, value)) {
                notFollowed.add("the variables of Gradle's own environment");
              } else if (privateValues.isIn(value)) {
                notFollowed.add(TestSettings.variable(name));
              } else {
                env.put(name, value);
              }
            });
    return env;
  }

  private static NameFilter filter(Choice patterns, UnaryOperator<String> toRegex) {
    return new NameFilter(
        patterns.included().stream().map(toRegex).toList(),
        patterns.excluded().stream().map(toRegex).toList());
  }
}
