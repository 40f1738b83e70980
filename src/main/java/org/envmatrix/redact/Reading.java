package org.envmatrix.redact;

import java.util.BitSet;
import java.util.List;

/**
 * A text in the form in which {@link Secrets} compares it. All white space is a space, since the
 * harness changes it. A slash is a point, since Java writes the name of a class with either.
 */
final class Reading {
  private static final String ESCAPED_BREAK = "\\n";

  private final String original;
  private final String text;

  /** Where each character of the text, and its end, is in the original. */
  private final int[] origins;

  private Reading(String original, boolean escaped) {
    this.original = original;
    var read = new StringBuilder(original.length());
    origins = new int[original.length() + 1];
    int next = 0;
    while (next < original.length()) {
      char c = original.charAt(next);
      boolean lineBreak = escaped && original.startsWith(ESCAPED_BREAK, next);
      read.append(lineBreak || Character.isWhitespace(c) ? ' ' : c == '/' ? '.' : c);
      next += lineBreak ? ESCAPED_BREAK.length() : 1;
      origins[read.length()] = next;
    }
    text = read.toString();
  }

  /** A backslash and an n may be just that, or a line break as the harness writes it. */
  static List<Reading> of(String original) {
    var literal = new Reading(original, false);
    return original.contains(ESCAPED_BREAK)
        ? List.of(literal, new Reading(original, true))
        : List.of(literal);
  }

  String text() {
    return text;
  }

  /** Marks the place that a stretch of this text has in the original, in whole characters. */
  void mark(int start, int end, BitSet marks) {
    int from = origins[start];
    int to = origins[end];
    marks.set(splitsPair(from) ? from - 1 : from, splitsPair(to) ? to + 1 : to);
  }

  private boolean splitsPair(int index) {
    return index > 0 && Character.isSupplementaryCodePoint(original.codePointAt(index - 1));
  }
}
