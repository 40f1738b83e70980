package org.envmatrix.report.format;

import org.envmatrix.report.square.SquareKind;
import org.envmatrix.report.text.PlainText;

/** Collects lines for a terminal of some width, with or without colour. */
record Screen(boolean colour, int width, StringBuilder text) {
  void line(String line) {
    text.append(line).append('\n');
  }

  void paragraph(String words) {
    PlainText.wrap("", words, width).forEach(this::line);
  }

  void indented(String words) {
    PlainText.wrap("    ", words, width).forEach(this::line);
  }

  void boldParagraph(String words) {
    PlainText.wrap("", words, width).forEach(line -> line(bold(line)));
  }

  /** Prints nothing for no words. */
  void heading(String words) {
    if (!words.isEmpty()) {
      boldParagraph(words);
      line("");
    }
  }

  String bold(String words) {
    return painted("1", words);
  }

  /** Green and red are kept for pass and fail. */
  String coloured(SquareKind kind, String words) {
    String code =
        switch (kind) {
          case PASS -> "1;32";
          case FAIL, PROGRAM_FAILS -> "31";
          case LOADS -> "36";
          case NEEDS_DRIVER, PARTLY, LOADS_PARTLY, DISAGREE -> "33";
          case SKIPPED -> "2";
          case ERROR -> "35";
        };
    return painted(code, words);
  }

  private String painted(String code, String words) {
    return colour ? "\033[" + code + "m" + words + "\033[0m" : words;
  }
}
