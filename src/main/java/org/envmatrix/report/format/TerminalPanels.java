package org.envmatrix.report.format;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.envmatrix.matrix.Axis;
import org.envmatrix.report.square.Grade;
import org.envmatrix.report.square.ResultWords;
import org.envmatrix.report.square.SquareKind;
import org.envmatrix.report.table.Grid;
import org.envmatrix.report.table.Mark;
import org.envmatrix.report.table.Panel;
import org.envmatrix.report.text.PlainText;

/** Draws a grid's panels as aligned ASCII text. A panel that is too wide continues below. */
final class TerminalPanels {
  private static final int GAP = 2;
  private static final int LONG_MARK = "pass (numbers checked)*".length() + GAP;
  private static final String NO_CELL = "-";

  private final Grid grid;
  private final boolean colour;
  private final int width;
  private final List<Panel> panels;
  private final Function<Mark, String> words;
  private final boolean checkBelowEachPanel;

  /**
   * A crowded table says only once how its passes were checked: in the legend if all were checked
   * alike, or else below each panel.
   */
  TerminalPanels(Grid grid, boolean checkedAlike, boolean colour, int width) {
    this.grid = grid;
    this.colour = colour;
    this.width = width;
    panels = grid.panels();
    boolean crowded = panels.stream().anyMatch(p -> (p.columns().size() + 1) * LONG_MARK > width);
    checkBelowEachPanel =
        crowded && !checkedAlike && panels.stream().allMatch(p -> checks(p).size() <= 1);
    boolean saidOnce = checkedAlike || checkBelowEachPanel;
    words = crowded ? mark -> mark.shortText(saidOnce) : Mark::text;
  }

  /** Each panel is followed by an empty line. */
  List<String> lines() {
    int labels =
        panels.stream()
            .flatMap(p -> p.rows().stream())
            .mapToInt(row -> rowLabel(row).length())
            .max()
            .orElse(0);
    int titles = panels.stream().mapToInt(panel -> panel.title().length()).max().orElse(0);
    boolean titleInCorner = titles <= Math.max(labels, width / 5);
    int side = titleInCorner ? Math.max(labels, titles) : labels;
    // Columns that name their axis are clearest, and bare values fit more of them on a line.
    int named = widest(true);
    boolean spacious = panels.stream().allMatch(p -> side + p.columns().size() * named <= width);
    int corner = spacious ? side : Math.max(side, grid.title(grid.columnAxis()).length());
    List<String> lines = new ArrayList<>();
    for (Panel panel : panels) {
      if (!panel.title().isEmpty() && !(spacious && titleInCorner)) {
        PlainText.wrap("", panel.title(), width).forEach(line -> lines.add(bold(line, colour)));
      }
      for (Panel part : panel.split(width - corner, c -> spacious ? named : width(c, false))) {
        String heading =
            spacious ? (titleInCorner ? panel.title() : "") : grid.title(grid.columnAxis());
        draw(part, heading, corner, spacious ? named : 0, lines);
      }
      if (checkBelowEachPanel) {
        checks(panel).forEach(how -> lines.add(lines.size() - 1, "Each pass: " + how + "."));
      }
    }
    if (panels.stream()
        .flatMap(p -> p.marks().stream())
        .map(words)
        .anyMatch(text -> text.contains(Mark.NO_TOOLKIT))) {
      lines.addAll(List.of(Mark.NO_TOOLKIT + " stands for \"" + Grade.NO_TOOLKIT + "\".", ""));
    }
    return lines;
  }

  private static List<String> checks(Panel panel) {
    return panel.marks().stream()
        .filter(mark -> mark.kind() == SquareKind.PASS)
        .map(mark -> ResultWords.note(mark.square().lead()))
        .distinct()
        .toList();
  }

  static String bold(String text, boolean colour) {
    return paint("1", text, colour);
  }

  /** With an {@code even} width of 0, each column is as narrow as it can be. */
  private void draw(Panel panel, String heading, int corner, int even, List<String> lines) {
    boolean named = even > 0;
    List<Integer> widths =
        panel.columns().stream().map(c -> Math.max(even, width(c, named))).toList();
    var head =
        new StringBuilder(
            named
                ? padded(heading, heading, corner)
                : " ".repeat(corner - heading.length()) + heading);
    for (int i = 0; i < widths.size(); i++) {
      String text = columnLabel(panel.columns().get(i), named);
      head.append(" ".repeat(GAP)).append(padded(text, text, widths.get(i) - GAP));
    }
    lines.add(bold(head.toString().stripTrailing(), colour));
    for (String row : panel.rows()) {
      var line = new StringBuilder(padded(rowLabel(row), rowLabel(row), corner));
      for (int i = 0; i < widths.size(); i++) {
        Optional<Mark> mark = panel.columns().get(i).at(row);
        String text = mark.map(words).orElse(NO_CELL);
        String shown = mark.map(m -> paint(code(m.kind()), text, colour)).orElse(text);
        line.append(" ".repeat(GAP)).append(padded(shown, text, widths.get(i) - GAP));
      }
      lines.add(line.toString().stripTrailing());
    }
    lines.add("");
  }

  private int widest(boolean named) {
    return panels.stream()
        .flatMap(p -> p.columns().stream())
        .mapToInt(c -> width(c, named))
        .max()
        .orElse(0);
  }

  private int width(Panel.Column column, boolean named) {
    int marks =
        column.marks().values().stream().map(words).mapToInt(String::length).max().orElse(0);
    return GAP + Math.max(marks, columnLabel(column, named).length());
  }

  private String columnLabel(Panel.Column column, boolean named) {
    Axis axis = grid.columnAxis();
    return named ? grid.label(axis, column.value()) : PlainText.line(column.value());
  }

  private String rowLabel(String row) {
    return grid.label(panels.get(0).rowAxis(), row);
  }

  private static String padded(String shown, String text, int width) {
    return shown + " ".repeat(width - text.length());
  }

  /** Green and red are kept for pass and fail. */
  private static String code(SquareKind kind) {
    return switch (kind) {
      case PASS -> "1;32";
      case FAIL -> "31";
      case LOADS -> "36";
      case NEEDS_DRIVER, PARTLY, LOADS_PARTLY, DISAGREE -> "33";
      case SKIPPED -> "2";
      case ERROR -> "35";
    };
  }

  private static String paint(String code, String text, boolean colour) {
    return colour ? "\033[" + code + "m" + text + "\033[0m" : text;
  }
}
