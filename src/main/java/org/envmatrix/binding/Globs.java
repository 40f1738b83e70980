package org.envmatrix.binding;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.envmatrix.matrix.yaml.YamlFields;

/**
 * Patterns for names that are no files of this machine, such as the entries of a jar. {@code *}
 * stands for any text without a slash, {@code **} for any text, and {@code {a,b}} for a or b.
 */
public final class Globs implements Predicate<String> {
  private static final Pattern TOKEN = Pattern.compile("\\*\\*?|[{,}]|[^*{,}]+");

  private final List<String> globs;
  private final Pattern pattern;

  /** Throws {@link IllegalArgumentException} for a brace that is not closed. */
  public Globs(List<String> globs) {
    this.globs = globs;
    pattern =
        Pattern.compile(
            globs.isEmpty()
                ? "(?!)"
                : globs.stream().map(Globs::regex).collect(Collectors.joining("|")));
  }

  /** The patterns under a key of a recipe, or the default ones if it is left out. */
  public static Globs read(YamlFields recipe, String key, List<String> otherwise) {
    return parse(recipe, key, recipe.find(key).isPresent() ? recipe.texts(key) : otherwise);
  }

  /** Patterns that were found under a key of a recipe. */
  static Globs parse(YamlFields recipe, String key, List<String> globs) {
    try {
      return new Globs(globs);
    } catch (IllegalArgumentException e) {
      throw recipe.error(key, "a pattern in '" + key + "' has a brace without its partner.");
    }
  }

  public List<String> globs() {
    return globs;
  }

  @Override
  public boolean test(String name) {
    return pattern.matcher(name).matches();
  }

  /** A name that the first pattern matches, with this text for a star. */
  public String example(String star) {
    return globs.isEmpty()
        ? ""
        : globs.get(0).replaceAll("\\{([^,}]*)[^}]*}", "$1").replace("*", star);
  }

  /** What the first star stands for in a name that matches; "" if there is no star. */
  Optional<String> starIn(String name) {
    Matcher found = pattern.matcher(name);
    return found.matches()
        ? Optional.of(found.groupCount() == 0 ? "" : requireNonNullElse(found.group(1), ""))
        : Optional.empty();
  }

  private static String regex(String glob) {
    return TOKEN
        .matcher(glob)
        .results()
        .map(
            token ->
                switch (token.group()) {
                  case "**" -> ".*";
                  case "*" -> "([^/]*)";
                  case "{" -> "(?:";
                  case "," -> "|";
                  case "}" -> ")";
                  default -> Pattern.quote(token.group());
                })
        .collect(Collectors.joining());
  }
}
