package org.envmatrix.project.build;

import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Chooses test classes or methods by regular expressions, which have to match a whole name. A class
 * is named like {@code com/example/SumTest.class}, and a method like {@code
 * com/example/SumTest.class#adds}.
 *
 * @param included one of them has to match, unless there are none
 */
public record NameFilter(List<String> included, List<String> excluded) {
  private static final Pattern PIECE = Pattern.compile("\\*\\*/|/\\*\\*$|\\*\\*$|[^\\w/]");

  private static final Map<String, String> ANT =
      Map.of("**/", "(?:.*/)?", "/**", "/[^#]*", "**", "[^#]*", "*", "[^/#]*", "?", "[^/#]");

  /** The expression for a pattern of Ant's, such as {@code **}{@code /*Test.class}. */
  public static String ofAntPattern(String pattern) {
    String path = pattern.replace('\\', '/').replaceFirst("/$", "/**");
    return PIECE
        .matcher(path)
        .replaceAll(
            piece ->
                Matcher.quoteReplacement(
                    ANT.getOrDefault(piece.group(), Pattern.quote(piece.group()))));
  }

  /**
   * The expression for the methods that a pattern of Gradle's {@code filter} stands for, such as
   * {@code *.SumTest.add*}. It names a class or a method, with its package unless it starts with a
   * capital. A class stands for those nested in it too.
   */
  public static String ofDottedPattern(String pattern) {
    String names =
        pattern
            .codePoints()
            .mapToObj(
                c ->
                    switch (c) {
                      case '*' -> "(?:[^.]|\\.class#)*";
                      case '.' -> "(?:/|\\.class#)";
                      default -> Pattern.quote(Character.toString(c));
                    })
            .collect(Collectors.joining())
            .replace("\\E\\Q", "");
    boolean simpleName = !pattern.isEmpty() && Character.isUpperCase(pattern.charAt(0));
    return (simpleName ? "(?:.*/)?+" : "") + names + "(?:(?:\\$[^.]*)?\\.class#.*)?";
  }

  /** The whole filter as one expression. */
  public String regex() {
    String wanted = included.isEmpty() ? ".*" : anyOf(included);
    return excluded.isEmpty() ? wanted : "(?!" + anyOf(excluded) + "$)" + wanted;
  }

  public Predicate<String> compiled() {
    return Pattern.compile(regex()).asMatchPredicate();
  }

  private static String anyOf(List<String> expressions) {
    return expressions.stream().collect(Collectors.joining(")|(?:", "(?:(?:", "))"));
  }
}
