package org.envmatrix.report.format;

import java.util.ArrayList;
import java.util.List;
import org.envmatrix.report.square.Square;
import org.envmatrix.report.square.SquareKind;
import org.jspecify.annotations.Nullable;

/** Collects the squares and texts of the picture, for its template. */
final class SvgCanvas {
  static final String INK = "#1b2230";
  static final String FAINT = "#596273";
  static final String BOLD = " font-weight=\"600\"";
  static final String CENTRED = " text-anchor=\"middle\"";
  static final int NOTE_LINE = 10;

  private record Paint(String fill, String ink) {}

  record Box(int x, int y, int width, int height) {}

  /** The ground and the icon of a square. */
  record Tile(Box box, String fill, boolean dashed, String icon, int iconX, int iconY) {}

  /** The style is further attributes. A square's label has that square's tile below it. */
  record Text(int x, int y, String ink, String style, String words, @Nullable Tile tile) {}

  final List<Text> texts = new ArrayList<>();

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

  /** Each note has its own line, as one long line would widen every column. */
  static List<String> lines(Square square) {
    List<String> notes = square.notes();
    return notes.size() == 2 ? List.of(notes.get(0) + ",", notes.get(1)) : notes;
  }

  void square(Box box, SquareKind kind, List<String> notes, boolean hollow) {
    Paint paint = hollow ? new Paint("#fff", FAINT) : paint(kind);
    int left = box.x + (box.width - width(kind.label(), 12) - 17) / 2;
    int middle = box.y + box.height / 2 - NOTE_LINE * notes.size() / 2;
    boolean dashed = hollow || kind == SquareKind.ERROR;
    var tile = new Tile(box, paint.fill, dashed, kind.icon(), left, middle - 6);
    String weight = kind == SquareKind.FAIL ? "" : BOLD;
    texts.add(new Text(left + 16, middle + 4, paint.ink, weight, kind.label(), tile));
    int baseline = middle + 5;
    for (String note : notes) {
      baseline += NOTE_LINE;
      text(box.x + box.width / 2, baseline, paint.ink, " font-size=\"9\"" + CENTRED, note);
    }
  }

  void text(int x, int baseline, String ink, String style, String words) {
    texts.add(new Text(x, baseline, ink, style, words, null));
  }

  private static Paint paint(SquareKind kind) {
    return switch (kind) {
      case PASS -> new Paint("#1a7f45", "#fff");
      case LOADS -> new Paint("#cfe3fc", "#124a94");
      case PARTLY -> new Paint("#fbd869", "#513a00");
      case LOADS_PARTLY -> new Paint("#fdf0c4", "#614600");
      case DISAGREE -> new Paint("#e4d5fb", "#55279c");
      case NEEDS_DRIVER -> new Paint("#ffdfc0", "#833c00");
      case PROGRAM_FAILS -> new Paint("#f9d9ec", "#8a1c5c");
      case FAIL -> new Paint("#fcecea", "#a8362f");
      case SKIPPED -> new Paint("#eef0f3", FAINT);
      case ERROR -> new Paint("#fff", FAINT);
    };
  }
}
