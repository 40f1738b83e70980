package org.envmatrix.project.maven;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.maven.model.Model;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.envmatrix.ResourceLines;
import org.envmatrix.project.build.Inputs;
import org.envmatrix.project.build.PrivateFiles;

/**
 * The values that one execution of Surefire gets: from its configuration, or else from each
 * parameter's property. It keeps the names of those that cannot be followed.
 */
final class SurefireParameters {
  /** What a plug-in would have filled in, such as the agent that measures coverage. */
  static final Pattern UNFILLED = Pattern.compile("[$@]\\{([^}]*)}");

  /** A row of the table. */
  private record Parameter(String property, String harmless) {}

  private static final Map<String, Parameter> KNOWN =
      ResourceLines.of(SurefireParameters.class, "surefire-parameters.tsv").stream()
          .map(line -> line.split("\t"))
          .collect(Collectors.toMap(row -> row[0], row -> new Parameter(row[1], row[2])));

  private static final Parameter UNKNOWN = new Parameter("-", "-");

  final UserMaven maven;
  final Set<String> notFollowed = new TreeSet<>();
  private final Model model;
  private final Xpp3Dom configuration;

  SurefireParameters(UserMaven maven, Model model, Xpp3Dom configuration) {
    this.maven = maven;
    this.model = model;
    this.configuration = configuration;
    Stream.concat(
            KNOWN.keySet().stream(), Stream.of(configuration.getChildren()).map(Xpp3Dom::getName))
        .filter(this::isUnheeded)
        .forEach(notFollowed::add);
  }

  /** Whether a property only sets one of the parameters. */
  static boolean isSetBy(String property) {
    return KNOWN.values().stream().anyMatch(known -> known.property.equals(property));
  }

  private boolean isUnheeded(String name) {
    String harmless = KNOWN.getOrDefault(name, UNKNOWN).harmless;
    boolean given = !raw(name).isEmpty() || children(name).findAny().isPresent();
    return given && !harmless.equals("followed") && !raw(name).matches("(?is)" + harmless);
  }

  Path folder() {
    return model.getProjectDirectory().toPath();
  }

  Optional<String> property(String name) {
    return Optional.ofNullable(maven.arguments.properties.get(name))
        .or(() -> Optional.ofNullable(model.getProperties().getProperty(name)));
  }

  /** Empty if the build gives none. It may have parts that are unfilled. */
  String raw(String name) {
    return configured(name)
        .or(() -> property(KNOWN.getOrDefault(name, UNKNOWN).property))
        .map(SurefireParameters::inFirstFork)
        .orElse("");
  }

  private Optional<String> configured(String name) {
    return Optional.ofNullable(configuration.getChild(name))
        .map(Xpp3Dom::getValue)
        .filter(value -> !value.isBlank());
  }

  /** Empty too if it cannot be followed. */
  String text(String name) {
    return isFilled(name, raw(name)) ? raw(name) : "";
  }

  boolean flag(String name, boolean usual) {
    return text(name).isEmpty() ? usual : Boolean.parseBoolean(text(name));
  }

  /** A list may be written as elements, with commas, or both. */
  List<String> list(String name) {
    List<String> elements = children(name).map(SurefireParameters::textOf).toList();
    return (elements.isEmpty() ? List.of(raw(name)) : elements)
        .stream()
            .flatMap(text -> Stream.of(text.split(",")))
            .map(String::strip)
            .filter(item -> !item.isEmpty() && isFilled(name, item))
            .toList();
  }

  /** Written as elements of those names, or as properties with a name and a value. */
  Map<String, String> pairs(String name) {
    Map<String, String> pairs = new LinkedHashMap<>();
    for (Xpp3Dom pair : children(name).toList()) {
      Xpp3Dom key = pair.getChild("name");
      Xpp3Dom value = pair.getChild("value");
      if (key == null) {
        pairs.put(pair.getName(), textOf(pair));
      } else if (isFilled(name, textOf(key))) {
        pairs.put(textOf(key), value == null ? "" : textOf(value));
      }
    }
    return pairs;
  }

  /** A path starts at the module's folder. */
  Optional<Path> path(String name) {
    String text = text(name);
    try {
      return text.isEmpty() ? Optional.empty() : Optional.of(folder().resolve(text).normalize());
    } catch (InvalidPathException e) {
      notFollowed.add(name);
      return Optional.empty();
    }
  }

  /** What the file that a parameter names holds. One that may hold secrets is not read. */
  String contentOf(String name, Charset charset) {
    Path file = path(name).orElse(null);
    if (file == null) {
      return "";
    }
    maven.inputs.note(Inputs.Kind.EDITED, file);
    try {
      if (isInTheBuild(file) && !PrivateFiles.isNamedLikeOne(file)) {
        return Files.readString(file, charset);
      }
    } catch (IOException absentOrUnreadable) {
      // A plug-in may be meant to write it first.
    }
    notFollowed.add(name);
    return "";
  }

  /** It lies in the module, or under one of the POMs in the folders straight above that. */
  private boolean isInTheBuild(Path file) {
    return Stream.iterate(
            folder(),
            above ->
                above != null && (above.equals(folder()) || Files.exists(above.resolve("pom.xml"))),
            Path::getParent)
        .anyMatch(file::startsWith);
  }

  /** Whether a parameter has its value from the user's environment or settings. */
  boolean isPrivate(String name) {
    return configured(name).isEmpty()
        && !raw(name).isEmpty()
        && PrivateValues.of(maven).names().contains(KNOWN.getOrDefault(name, UNKNOWN).property);
  }

  /** If it is not, the setting of this name counts as not followed. */
  boolean isFilled(String name, String value) {
    boolean filled = !UNFILLED.matcher(value).find();
    if (!filled) {
      notFollowed.add(name);
    }
    return filled;
  }

  private Stream<Xpp3Dom> children(String name) {
    return Stream.ofNullable(configuration.getChild(name))
        .flatMap(in -> Stream.of(in.getChildren()));
  }

  private static String textOf(Xpp3Dom element) {
    return inFirstFork(requireNonNullElse(element.getValue(), ""));
  }

  private static String inFirstFork(String text) {
    return text.strip().replaceAll("[$@]\\{surefire\\.(fork|thread)Number}", "1");
  }
}
