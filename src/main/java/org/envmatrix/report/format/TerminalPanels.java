package org.envmatrix.report.format;

import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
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

  private final Screen screen;
  private final List<Panel> panels;
  private final String columnAxis;
  private final boolean crowded;
  private final boolean checkBelowEachPanel;
  private final boolean checkSaidOnce;

  /**
   * A crowded table says only once how its passes were checked: in the legend if all were checked
   * alike, or else below each panel.
   */
  TerminalPanels(Grid grid, boolean checkedAlike, Screen screen) {
    this.screen = screen;
    panels = grid.panels();
    columnAxis = grid.title(panels.get(0).columnAxis());
    crowded = panels.stream().anyMatch(p -> (p.columns().size() + 1) * LONG_MARK > screen.width());
    checkBelowEachPanel =
        crowded && !checkedAlike && panels.stream().allMatch(p -> checks(p).size() <= 1);
    checkSaidOnce = checkedAlike || checkBelowEachPanel;
  }

  /** Each panel is followed by an empty line. */
  void draw() {
    int width = screen.width();
    int labels = longest(panels.get(0).side().stream().map(Panel.Heading::label));
    int titles = longest(panels.stream().map(Panel::title));
    boolean titleFits = titles <= Math.max(labels, width / 5);
    int side = titleFits ? Math.max(labels, titles) : labels;
    // Columns that name their axis are clearest, and bare values fit more of them on a line.
    var columns = panels.stream().flatMap(panel -> panel.columns().stream());
    int even = columns.mapToInt(column -> width(column, true)).max().orElse(0);
    boolean named = panels.stream().allMatch(p -> side + p.columns().size() * even <= width);
    ToIntFunction<Panel.Column> widths = column -> named ? even : width(column, false);
    for (Panel panel : panels) {
      String title = named && titleFits ? panel.title() : "";
      String corner =
          named
              ? title + " ".repeat(side - title.length())
              : " ".repeat(Math.max(0, side - columnAxis.length())) + columnAxis;
      screen.boldParagraph(named && titleFits ? "" : panel.title());
      List<Panel> parts = panel.split(width - corner.length(), widths);
      for (int i = 0; i < parts.size(); i++) {
        draw(parts.get(i), corner, named, widths);
        if (checkBelowEachPanel && i == parts.size() - 1) {
          checks(panel).forEach(how -> screen.line("Each pass: " + how + "."));
        }
        screen.line("");
      }
    }
    var marks = panels.stream().flatMap(panel -> panel.marks().stream());
    if (marks.anyMatch(mark -> isShort(mark) && mark.square().grade().noToolkit())) {
      screen.line(Mark.NO_TOOLKIT + " stands for \"" + Grade.NO_TOOLKIT + "\".\n");
    }
  }

  private void draw(Panel panel, String corner, boolean named, ToIntFunction<Panel.Column> width) {
    int[] widths = panel.columns().stream().mapToInt(width).toArray();
    var head = new StringBuilder(corner);
    for (int i = 0; i < widths.length; i++) {
      String label = label(panel.columns().get(i), named);
      head.append(field(label, label, widths[i]));
    }
    screen.line(screen.bold(head.toString().stripTrailing()));
    for (Panel.Row row : panel.rows()) {
      String label = row.heading().label();
      var line = new StringBuilder(label + " ".repeat(corner.length() - label.length()));
      for (int i = 0; i < widths.length; i++) {
        Optional<Mark> mark = row.marks().get(i);
        String words = mark.map(this::words).orElse(NO_CELL);
        String shown = mark.map(m -> screen.coloured(m.kind(), words)).orElse(words);
        line.append(field(shown, words, widths[i]));
      }
      screen.line(line.toString().stripTrailing());
    }
  }

  private boolean isShort(Mark mark) {
    return crowded
        && (mark.kind() == SquareKind.LOADS || (mark.kind() == SquareKind.PASS && checkSaidOnce));
  }

  private String words(Mark mark) {
    return isShort(mark) ? mark.shortText() : mark.text();
  }

  private int width(Panel.Column column, boolean named) {
    int marks = longest(column.marks().values().stream().map(this::words));
    return GAP + Math.max(marks, label(column, named).length());
  }

  private static String label(Panel.Column column, boolean named) {
    return named ? column.heading().label() : PlainText.line(column.heading().value());
  }

  /** The words may be shown in colour, whose codes take no room. */
  private static String field(String shown, String words, int width) {
    return " ".repeat(GAP) + shown + " ".repeat(width - GAP - words.length());
  }

  private static int longest(Stream<String> texts) {
    return texts.mapToInt(String::length).max().orElse(0);
  }

  private static List<String> checks(Panel panel) {
    return panel.marks().stream()
        .filter(mark -> mark.kind() == SquareKind.PASS)
        .map(mark -> ResultWords.note(mark.square().lead()))
        .distinct()
        .toList();
  }
}
