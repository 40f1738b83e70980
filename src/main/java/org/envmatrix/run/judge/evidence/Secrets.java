package org.envmatrix.run.judge.evidence;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.envmatrix.cuda.CudaLibrary;
import org.envmatrix.image.plan.Program;

/**
 * Takes the values of a workload's {@code env} out of text. A value such as 1 or true is part of
 * too much else, so it goes only where it follows its name.
 */
public final class Secrets {
  private static final String HIDDEN = "[hidden]";
  private static final Pattern COMMON = Pattern.compile("(?i).{0,3}|true|false");

  /** Shorter values go only where they stand as a word. */
  private static final int DISTINCTIVE = 6;

  /** Output that is cut short may end or begin with this much or more of a value. */
  private static final int FRAGMENT = 8;

  /** In an option or a URL, as in -Dtoken=VALUE. A program may print that part alone. */
  private static final Pattern INNER_VALUE = Pattern.compile("=[\"']?([^\\s\"'&;,]+)");

  /** As in https://name:PASSWORD@host. */
  private static final Pattern URL_PASSWORD = Pattern.compile("://[^\\s:/@]*:([^\\s/]+)@");

  /** The loader's reports name a native by its file alone. CUDA's own names are no secret. */
  private static final Pattern NATIVE_FILE = Pattern.compile("/([^/:\\s]+\\.so[.\\d]*)(?![^:\\s])");

  private final List<String> values = new ArrayList<>();
  private final List<Pattern> afterNames = new ArrayList<>();

  public Secrets(Program program) {
    for (String name : program.user() == null ? List.<String>of() : program.user().variables()) {
      String value = program.jvm().env().getOrDefault(name, "").strip();
      if (!value.isEmpty()) {
        afterNames.add(
            Pattern.compile(
                "(\\b" + Pattern.quote(name) + "\\W{1,4}?)" + Pattern.quote(value) + "(?!\\w)"));
      }
      value.lines().map(String::strip).forEach(values::add);
      for (Pattern part : List.of(INNER_VALUE, URL_PASSWORD)) {
        part.matcher(value).results().forEach(inner -> values.add(inner.group(1)));
      }
      NATIVE_FILE
          .matcher(value)
          .results()
          .map(file -> file.group(1))
          .filter(file -> CudaLibrary.of(file).isEmpty())
          .forEach(values::add);
    }
    values.removeIf(COMMON.asMatchPredicate());
    values.sort(Comparator.comparing(String::length).reversed());
  }

  public String hide(String text) {
    String rest = text;
    for (String value : values) {
      rest =
          value.length() < DISTINCTIVE
              ? rest.replaceAll("(?<!\\w)" + Pattern.quote(value) + "(?!\\w)", HIDDEN)
              : withoutFragments(rest.replace(value, HIDDEN), value);
    }
    for (Pattern afterName : afterNames) {
      rest = afterName.matcher(rest).replaceAll("$1" + HIDDEN);
    }
    return rest;
  }

  /**
   * Hides in texts that were cut out of another, as a file's name is out of its path. Such a text
   * goes as a whole if that source has it only within a value.
   */
  public UnaryOperator<String> hideCutFrom(Supplier<String> source) {
    if (afterNames.isEmpty()) {
      return UnaryOperator.identity();
    }
    String whole = source.get();
    // The JVM writes a class's name with slashes, and a finding with points.
    String said = whole.replace('/', '.');
    String shown = hide(whole).replace('/', '.');
    return text -> {
      String hidden = hide(text);
      String piece = hidden.replace('/', '.');
      return said.contains(piece) && !shown.contains(piece) ? HIDDEN : hidden;
    };
  }

  private static String withoutFragments(String text, String value) {
    String rest = text;
    for (int length = value.length() - 1; length >= FRAGMENT; length--) {
      rest =
          rest.replace(value.substring(0, length) + "\n", HIDDEN + "\n")
              .replace("\n" + value.substring(value.length() - length), "\n" + HIDDEN);
    }
    return rest;
  }
}
