package org.envmatrix.redact;

import java.util.ArrayList;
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

  private Reading(String original, boolean escaped, boolean bracketed) {
    this.original = original;
    var read = new StringBuilder(original.length());
    origins = new int[original.length() + 1];
    int next = 0;
    while (next < original.length()) {
      char c = original.charAt(next);
      if (bracketed && (c == '[' || c == ']')) {
        origins[read.length()] = ++next;
        continue;
      }
      boolean lineBreak = escaped && original.startsWith(ESCAPED_BREAK, next);
      read.append(lineBreak || Character.isWhitespace(c) ? ' ' : c == '/' ? '.' : c);
      next += lineBreak ? ESCAPED_BREAK.length() : 1;
      origins[read.length()] = next;
    }
    text = read.toString();
  }

  /**
   * A backslash and an n may be just that, or a line break as the harness writes it. Brackets may
   * be JUnit 4's, which puts them around the part of a value that differs from another.
   */
  static List<Reading> of(String original) {
    List<Reading> all = new ArrayList<>(List.of(new Reading(original, false, false)));
    if (original.contains(ESCAPED_BREAK)) {
      all.add(new Reading(original, true, false));
    }
    if (original.contains("but was:<")) {
      all.add(new Reading(original, false, true));
    }
    return all;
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
