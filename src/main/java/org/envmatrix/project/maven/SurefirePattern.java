package org.envmatrix.project.maven;

import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.envmatrix.project.build.NameFilter;
import org.jspecify.annotations.Nullable;

/**
 * One of Surefire's patterns of tests, as regular expressions. The rules are those of its classes
 * TestListResolver and ResolvedTest.
 *
 * @param methods null if it stands for whole classes
 */
record SurefirePattern(boolean excludes, String classes, @Nullable String methods) {
  private static final String REGEX = "%regex[";
  private static final String ANY = "[^#]*";

  /** Throws an {@link IllegalArgumentException} for one that is wrong or cannot be followed. */
  static SurefirePattern parse(String written) {
    String text = written.replaceFirst("^!\\s*", "");
    boolean regex = text.startsWith(REGEX) && text.endsWith("]");
    String inner = regex ? text.substring(REGEX.length(), text.length() - 1) : text;
    List<String> parts = Stream.of(inner.split("#", 2)).map(String::strip).toList();
    String classes = parts.get(0);
    String methods = parts.size() == 1 ? "" : parts.get(1);
    // Brackets choose among the runs of one method.
    if (inner.contains(REGEX)
        || (classes + methods).isEmpty()
        || (!regex && methods.contains("["))) {
      throw new IllegalArgumentException("not a pattern of classes and methods");
    }
    return new SurefirePattern(
        written.startsWith("!"),
        classes.isEmpty() ? ANY : regex ? unanchored(classes) : ofClasses(classes),
        methods.isEmpty() ? null : regex ? unanchored(methods) : ofMethods(methods));
  }

  /** A class is left out only by a pattern that names no method. */
  static NameFilter classFilter(List<SurefirePattern> all) {
    return new NameFilter(
        all.stream().filter(one -> !one.excludes).map(one -> one.classes).toList(),
        all.stream()
            .filter(one -> one.excludes && one.methods == null)
            .map(one -> one.classes)
            .toList());
  }

  /** None unless a pattern names methods. */
  static List<NameFilter> methodFilters(List<SurefirePattern> all) {
    return all.stream().allMatch(one -> one.methods == null)
        ? List.of()
        : List.of(new NameFilter(wholeNames(all, false), wholeNames(all, true)));
  }

  private static List<String> wholeNames(List<SurefirePattern> all, boolean excluded) {
    return all.stream()
        .filter(one -> one.excludes == excluded)
        .map(
            one ->
                "(?:%s)#(?:%s)"
                    .formatted(one.classes, Objects.requireNonNullElse(one.methods, ANY)))
        .toList();
  }

  private static String unanchored(String regex) {
    return Pattern.compile(regex.replaceAll("^\\^|(?<!\\\\)\\$$", "")).pattern();
  }

  /** It may name a file or a class, with or without its ending and its first folders. */
  private static String ofClasses(String pattern) {
    String path = pattern.replaceFirst("\\.java$", ".class");
    if (path.endsWith(".class") || !path.contains("/")) {
      path = path.replaceAll("\\.(?!(class|\\*)$)", "/");
    }
    return NameFilter.ofAntPattern("**/" + path) + "(?:\\.class)?";
  }

  private static String ofMethods(String patterns) {
    return Stream.of(patterns.split("\\+"))
        .map(method -> NameFilter.ofAntPattern(method.strip()))
        .collect(Collectors.joining("|"));
  }
}
