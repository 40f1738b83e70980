package org.envmatrix.report.table;

import org.envmatrix.report.square.Square;
import org.envmatrix.report.square.SquareKind;

/** A square at its place in a table. */
public record Mark(Grid grid, Square square) {
  public static final String REUSED = "*";
  public static final String NO_TOOLKIT = "~";

  public SquareKind kind() {
    return square.kind();
  }

  public Entry lead() {
    return new Entry(grid, square.lead());
  }

  /** Complete without colour or symbols: "pass (numbers checked)", "FAIL [1]", "loads*". */
  public String text() {
    return marked(square.words());
  }

  /** For a square that works, in a crowded table. */
  public String shortText() {
    return marked(kind().label() + (square.grade().noToolkit() ? NO_TOOLKIT : ""));
  }

  private String marked(String words) {
    int footnote = grid.tables().footnoteOf(square.lead());
    return words + (footnote == 0 ? "" : " [" + footnote + "]") + (square.reused() ? REUSED : "");
  }
}
