package org.envmatrix.report.format;

import java.util.List;
import org.envmatrix.report.square.SquareKind;
import org.envmatrix.report.text.Xml;

/** Draws squares and text as SVG elements. */
final class SvgCanvas {
  static final String INK = "#1b2230";
  static final String FAINT = "#596273";
  static final int NOTE_LINE = 10;

  private record Paint(String fill, String ink) {}

  private final StringBuilder body = new StringBuilder();

  String elements() {
    return body.toString();
  }

  /** The reader's fonts are unknown, so this errs on the wide side. */
  static int width(String text, int size) {
    int hundredths = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      boolean narrow = " .,:;()'fijlrtIJ-".indexOf(c) >= 0;
      boolean wide = c >= 0x2E80 || "mwMW@".indexOf(c) >= 0;
      hundredths += narrow ? 35 : wide ? 95 : Character.isUpperCase(c) ? 72 : 62;
    }
    return (hundredths * size + 99) / 100;
  }

  /** Each part of a note has its own line, as one long note would widen every column. */
  static List<String> lines(String note) {
    return note.isEmpty() ? List.of() : List.of(note.split("(?<=,) ", -1));
  }

  void square(int x, int y, int across, int high, SquareKind kind, String note, boolean hollow) {
    Paint paint = hollow ? new Paint("#fff", FAINT) : paint(kind);
    body.append("<rect x=\"").append(x).append("\" y=\"").append(y);
    body.append("\" width=\"").append(across).append("\" height=\"").append(high);
    body.append("\" rx=\"4\" fill=\"").append(paint.fill).append('"');
    if (hollow || kind == SquareKind.ERROR) {
      body.append(" stroke=\"#9aa2b1\" stroke-dasharray=\"3 2\"");
    }
    int left = x + (across - width(kind.label(), 12) - 17) / 2;
    int middle = y + high / 2 - NOTE_LINE * lines(note).size() / 2;
    body.append("/><path transform=\"translate(").append(left).append(' ').append(middle - 6);
    body.append(") scale(.8)\" d=\"").append(kind.icon()).append("\" stroke=\"").append(paint.ink);
    body.append("\" fill=\"none\" stroke-width=\"2\" stroke-linecap=\"round\"");
    body.append(" stroke-linejoin=\"round\"/>");
    text(
        left + 16,
        middle + 4,
        paint.ink,
        kind == SquareKind.FAIL ? "" : " font-weight=\"600\"",
        kind.label());
    int baseline = middle + 5;
    for (String line : lines(note)) {
      baseline += NOTE_LINE;
      text(x + across / 2, baseline, paint.ink, " font-size=\"9\" text-anchor=\"middle\"", line);
    }
  }

  void text(int x, int baseline, String colour, String attributes, String text) {
    body.append("<text x=\"").append(x).append("\" y=\"").append(baseline);
    body.append("\" fill=\"").append(colour).append('"').append(attributes).append('>');
    body.append(Xml.text(text)).append("</text>\n");
  }

  private static Paint paint(SquareKind kind) {
    return switch (kind) {
      case PASS -> new Paint("#1a7f45", "#fff");
      case LOADS -> new Paint("#cfe3fc", "#124a94");
      case PARTLY -> new Paint("#fbd869", "#513a00");
      case LOADS_PARTLY -> new Paint("#fdf0c4", "#614600");
      case DISAGREE -> new Paint("#e4d5fb", "#55279c");
      case NEEDS_DRIVER -> new Paint("#ffdfc0", "#833c00");
      case FAIL -> new Paint("#fcecea", "#a8362f");
      case SKIPPED -> new Paint("#eef0f3", FAINT);
      case ERROR -> new Paint("#fff", FAINT);
    };
  }
}
