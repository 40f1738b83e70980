package org.envmatrix.project.maven;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.envmatrix.project.build.Inputs;
import org.jspecify.annotations.Nullable;

/** The options that every {@code mvn} in a project gets, from .mvn/maven.config and MAVEN_ARGS. */
final class MavenArguments {
  private static final Pattern OPTION =
      Pattern.compile(
          "(?:^|\\s)(-D|-P|-s(?=\\s)|--define|--activate-profiles|--settings)[\\s=]*"
              + "((?:\"[^\"]*\"|\\S)+)");

  final Map<String, String> properties = new HashMap<>();

  /** The names of those properties that a variable sets. */
  final Set<String> fromEnvironment = new HashSet<>();

  /** The names of those that Maven calls user properties, and so hands to tests. */
  final Set<String> forTests = new HashSet<>();

  final List<String> activeProfiles = new ArrayList<>();
  final List<String> inactiveProfiles = new ArrayList<>();
  @Nullable Path settings;

  /** The nearest folder with a .mvn, else the project's own. */
  final Path top;

  MavenArguments(Path folder, Inputs inputs) throws IOException {
    Path found = null;
    for (Path above = folder; above != null && found == null; above = above.getParent()) {
      inputs.note(Inputs.Kind.PRESENT, above.resolve(".mvn"));
      found = Files.isDirectory(above.resolve(".mvn")) ? above : null;
    }
    top = found == null ? folder : found;
    Path config = top.resolve(".mvn/maven.config");
    inputs.note(Inputs.Kind.EDITED, config);
    Stream.of("MAVEN_OPTS", "MAVEN_ARGS").forEach(v -> inputs.note(Inputs.Kind.VARIABLE, v));
    take(inputs.env.getOrDefault("MAVEN_OPTS", ""), fromEnvironment);
    take(
        Files.exists(config) ? Files.readString(config).replaceAll("(?m)^\\s*#.*", "") : "",
        forTests);
    Set<String> given = new HashSet<>();
    take(inputs.env.getOrDefault("MAVEN_ARGS", ""), given);
    fromEnvironment.addAll(given);
    forTests.addAll(given);
  }

  private void take(String options, Set<String> defined) {
    OPTION
        .matcher(options)
        .results()
        .forEach(o -> take(o.group(1), o.group(2).replace("\"", ""), defined));
  }

  private void take(String option, String value, Set<String> defined) {
    switch (option) {
      case "-D", "--define" -> {
        String[] pair = value.split("=", 2);
        defined.add(pair[0]);
        properties.put(pair[0], pair.length == 2 ? pair[1] : "true");
      }
      case "-P", "--activate-profiles" -> {
        for (String profile : value.split(",")) {
          (profile.matches("[!-].*") ? inactiveProfiles : activeProfiles)
              .add(profile.replaceFirst("^[!+?-]+", ""));
        }
      }
      default -> settings = top.resolve(value);
    }
  }
}
