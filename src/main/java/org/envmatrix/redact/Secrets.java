package org.envmatrix.redact;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Takes the values of a workload's {@code env} out of what its program printed. A long enough piece
 * of a value goes wherever it was cut from. A value such as 1 or true is part of too much else, so
 * it goes only where it follows its name.
 */
public final class Secrets {
  private static final String HIDDEN = "[hidden]";

  private static final int SHORTEST = 4;

  /** A shorter part of a value goes only where it stands as a word. */
  private static final int DISTINCTIVE = 6;

  /** Any piece of this length goes. A longer one is made of such pieces, which overlap. */
  private static final int LONG = 8;

  private static final Pattern COMMON = Pattern.compile("(?is).{0,3}|true|false");

  /** The parts of a value that a program may print alone, however short they are. */
  private static final List<Pattern> PARTS =
      List.of(
          Pattern.compile("(?s)(.+)"), // The whole value.
          Pattern.compile("(.+)"), // A line.
          Pattern.compile("(\\S+)"), // A word.
          Pattern.compile("=[\"']?([^\\s\"'&;,]+)"), // As in -Dtoken=PART.
          Pattern.compile("://[^\\s:/@]*:([^\\s/]+)@"), // As in https://name:PART@host.
          Pattern.compile("/([^/:\\s]+\\.so[.\\d]*)(?![^:\\s])")); // A native's file.

  private final List<String> values = new ArrayList<>();
  private final Set<String> pieces = new HashSet<>();

  /** How the pieces begin, which spares most places in a text the look-up. */
  private final BitSet beginnings = new BitSet();

  private final List<Pattern> afterNames = new ArrayList<>();

  public Secrets(Map<String, String> variables) {
    variables.forEach((name, value) -> add(name, value.strip()));
  }

  /** Takes a time that is linear in the text. White space around what is hidden stays. */
  public String hide(String text) {
    if (values.isEmpty()) {
      return text;
    }
    var secret = new BitSet();
    for (Reading reading : Reading.of(text)) {
      markPieces(reading, secret);
      for (Pattern afterName : afterNames) {
        afterName
            .matcher(reading.text())
            .results()
            .forEach(value -> reading.mark(value.start(1), value.end(1), secret));
      }
    }
    return without(secret, text);
  }

  /** For the name of a file, class or function that was cut out of the program's output. */
  public String hideName(String name) {
    if (name.length() >= SHORTEST) {
      for (Reading reading : Reading.of(name)) {
        if (values.stream().anyMatch(value -> value.contains(reading.text()))) {
          return HIDDEN;
        }
      }
    }
    return hide(name);
  }

  private void add(String name, String value) {
    if (value.isEmpty()) {
      return;
    }
    for (Reading reading : Reading.of(value)) {
      String text = reading.text();
      values.add(text);
      for (int start = 0; start + LONG <= text.length(); start++) {
        addPiece(text.substring(start, start + LONG));
      }
      if (COMMON.matcher(text).matches()) {
        afterNames.add(
            Pattern.compile(
                "\\b%s\\W{1,4}?(%s)(?!\\w)".formatted(Pattern.quote(name), Pattern.quote(text))));
      }
    }
    PARTS.stream()
        .flatMap(part -> part.matcher(value).results())
        .flatMap(part -> Reading.of(part.group(1).strip()).stream().map(Reading::text))
        .filter(part -> part.length() < LONG && !COMMON.matcher(part).matches())
        .forEach(this::addPiece);
  }

  private void addPiece(String piece) {
    pieces.add(piece);
    beginnings.set(beginning(piece, 0));
  }

  private static int beginning(String text, int start) {
    int hash = 0;
    for (int i = start; i < start + SHORTEST; i++) {
      hash = hash * 131 + text.charAt(i);
    }
    return hash & 0xFFFFF;
  }

  private void markPieces(Reading reading, BitSet secret) {
    String text = reading.text();
    for (int start = 0; start + SHORTEST <= text.length(); start++) {
      if (!beginnings.get(beginning(text, start))) {
        continue;
      }
      for (int end = Math.min(start + LONG, text.length()); end >= start + SHORTEST; end--) {
        if ((end - start >= DISTINCTIVE
                || !(goesOn(text, start, start - 1) || goesOn(text, end - 1, end)))
            && pieces.contains(text.substring(start, end))) {
          reading.mark(start, end, secret);
          break;
        }
      }
    }
  }

  /**
   * A number ends with its digits. Only ASCII counts, since other scripts may put no space around a
   * word.
   */
  private static boolean goesOn(String text, int edge, int beyond) {
    char c = beyond < 0 || beyond >= text.length() ? ' ' : text.charAt(beyond);
    return Character.isDigit(text.charAt(edge))
        ? Character.isDigit(c)
        : c == '_' || (c < 128 && Character.isLetterOrDigit(c));
  }

  private static String without(BitSet secret, String text) {
    var shown = new StringBuilder();
    int end = 0;
    for (int start = secret.nextSetBit(0); start >= 0; start = secret.nextSetBit(end)) {
      shown.append(text, end, start);
      end = secret.nextClearBit(start);
      String stretch = text.substring(start, end);
      shown.append(stretch.isBlank() ? stretch : stretch.replace(stretch.strip(), HIDDEN));
    }
    return shown.append(text, end, text.length()).toString();
  }
}
