package org.envmatrix.project.gradle;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Recognises the user's variables and private properties in what Gradle would hand to a JVM. They
 * may be secrets, and a cell's command ends up in bundles and images. Gradle does not say where a
 * value came from, so the values themselves are looked for. One that the build spells out is
 * public.
 */
final class PrivateValues {
  /** The variables whose options may set properties. */
  static final String OPTIONS = "(GRADLE|JAVA)_OPTS|(_|JDK_)JAVA_OPTIONS|JAVA_TOOL_OPTIONS";

  /** The variables that each set a property of the project. */
  static final String PROPERTY = "ORG_GRADLE_PROJECT_.*";

  private static final Pattern DEFINED = Pattern.compile("-D[^=\\s]+=[\"']?([^\\s\"']+)");
  private static final Pattern QUOTED = Pattern.compile("[\"']([^\"'\\n]{8,})[\"']");

  /** A shorter value, of a variable that no script names, is likely to appear by chance. */
  private static final int TELLING_LENGTH = 8;

  /** A shorter one counts only if it is all of a setting. */
  private static final int LENGTH_OF_A_PART = 4;

  private final String root;
  private final String scripts;
  private final Map<String, String> env;
  private final Set<String> values = new HashSet<>();

  PrivateValues(Path root, BuildFiles files, Map<String, String> env) throws IOException {
    this.env = env;
    this.root = root.toString();
    scripts = String.join("\n", files.publicTexts().values());
    env.forEach(
        (name, value) -> {
          if (name.matches(OPTIONS)) {
            addAll(DEFINED, value);
          } else if (value.length() >= TELLING_LENGTH
              || name.matches(PROPERTY)
              || isWritten(name)) {
            values.add(value);
          }
        });
    for (Map.Entry<Path, String> file : files.privateTexts().entrySet()) {
      addFrom(file.getKey(), file.getValue());
    }
    values.removeIf(value -> value.isBlank() || isWritten(value));
  }

  /** Paths into the build are public, though they start with the user's home. */
  boolean isIn(String setting) {
    String text = setting.replace(root, "");
    return values.stream()
        .anyMatch(
            value -> value.length() < LENGTH_OF_A_PART ? text.equals(value) : text.contains(value));
  }

  String hide(String message) {
    String hidden = message;
    for (String value : values) {
      if (value.length() >= LENGTH_OF_A_PART && !root.contains(value)) {
        hidden = hidden.replace(value, "[hidden]");
      }
    }
    return hidden;
  }

  boolean isInOption(String option) {
    return isIn(option) || isIn(option.substring(option.indexOf('=') + 1));
  }

  /** Whether the build passes a variable on without naming it. */
  boolean isInherited(String name, String value) {
    return value.equals(env.get(name)) && !isWritten(name);
  }

  /** Whether the build's own files have this text, and not just as a part of a word. */
  boolean isWritten(String text) {
    return !text.isEmpty()
        && scripts.contains(text)
        && Pattern.compile("(?<!\\w)" + Pattern.quote(text) + "(?!\\w)").matcher(scripts).find();
  }

  /** It is a script, a list of properties, or a single value such as a token. */
  private void addFrom(Path file, String text) throws IOException {
    addAll(QUOTED, text);
    addAll(DEFINED, text);
    if (!BuildFiles.isScript(file)) {
      values.add(text.strip());
      PropertyFiles.read(file)
          .forEach(
              (name, value) -> {
                if (!name.toString().startsWith("org.gradle.")
                    || name.toString().startsWith("org.gradle.project.")) {
                  values.add(value.toString().strip());
                }
              });
    }
  }

  private void addAll(Pattern pattern, String text) {
    pattern.matcher(text).results().forEach(found -> values.add(found.group(1)));
  }
}
