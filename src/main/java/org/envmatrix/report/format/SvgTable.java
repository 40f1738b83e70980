package org.envmatrix.report.format;

import static org.envmatrix.report.format.SvgCanvas.FAINT;
import static org.envmatrix.report.format.SvgCanvas.INK;
import static org.envmatrix.report.format.SvgCanvas.width;

import java.util.ArrayList;
import java.util.List;
import org.envmatrix.report.square.SquareKind;
import org.envmatrix.report.table.Grid;
import org.envmatrix.report.table.Legend;
import org.envmatrix.report.table.Mark;
import org.envmatrix.report.table.Panel;
import org.envmatrix.report.table.Summary;
import org.envmatrix.report.table.Tables;
import org.envmatrix.report.text.PlainText;
import org.envmatrix.report.text.Xml;

/** The overviews as a picture. It has a white ground of its own, so it reads on any page. */
public final class SvgTable {
  private static final int MARGIN = 24;
  private static final int GAP = 3;
  private static final int MOST_COLUMNS = 16;
  private static final int NARROWEST = 560;

  private final SvgCanvas canvas = new SvgCanvas();
  private int width = NARROWEST;
  private int y = MARGIN;

  private SvgTable() {}

  public static String render(Tables tables) {
    var picture = new SvgTable();
    picture.heading(tables);
    for (Grid grid : tables.grids()) {
      Panel overview = grid.overview();
      picture.subheading(tables.heading(grid));
      overview.split(MOST_COLUMNS, column -> 1).forEach(part -> picture.table(grid, part));
      picture.y -= 10;
      picture.paragraph(Summary.folded(grid));
      picture.y += 14;
    }
    picture.legend(Legend.kinds(tables.overviewSquares()));
    Legend.checks(tables.results()).forEach(picture::paragraph);
    Legend.remarks(tables.overviewSquares()).forEach(picture::paragraph);
    picture.paragraph(Summary.scope(tables.results()));
    return """
        <svg xmlns="http://www.w3.org/2000/svg" width="%1$s" height="%2$s" viewBox="0 0 %1$s %2$s" \
        role="img" font-family="Inter,Segoe UI,Helvetica,Arial,sans-serif" font-size="12">
        <title>%3$s</title>
        <desc>%4$s</desc>
        <rect x=".5" y=".5" width="%5$s" height="%6$s" rx="10" fill="#fff" stroke="#d9dde4"/>
        %7$s</svg>
        """
        .formatted(
            picture.width,
            picture.y + MARGIN,
            Xml.text(tables.title()),
            Xml.text(Summary.counts(tables.results())),
            picture.width - 1,
            picture.y + MARGIN - 1,
            picture.canvas.elements());
  }

  private void heading(Tables tables) {
    String name = PlainText.shorten(tables.name(), 80);
    width = Math.max(width, width(name, 20) + 2 * MARGIN);
    y += 16;
    canvas.text(MARGIN, y, INK, " font-size=\"19\" font-weight=\"700\"", name);
    List<String> facts = new ArrayList<>(List.of(tables.shared(), Summary.day(tables.results())));
    facts.removeIf(String::isEmpty);
    y += 3;
    paragraph(String.join(" · ", facts));
    y += 10;
  }

  private void subheading(String words) {
    if (!words.isEmpty()) {
      y += 22;
      width = Math.max(width, width(words, 15) + 2 * MARGIN);
      canvas.text(MARGIN, y, INK, " font-size=\"15\" font-weight=\"700\"", words);
      y += 4;
    }
  }

  private void table(Grid grid, Panel panel) {
    int side = 0;
    for (String row : panel.rows()) {
      side = Math.max(side, width(grid.label(panel.rowAxis(), row), 13) + 10);
    }
    int across = 0;
    for (Panel.Column column : panel.columns()) {
      across = Math.max(across, width(grid.label(panel.columnAxis(), column.value()), 13) + 10);
      for (Mark mark : column.marks().values()) {
        across = Math.max(across, width(mark.kind().label(), 12) + 34);
        for (String line : SvgCanvas.lines(mark.square().note())) {
          across = Math.max(across, width(line, 9) + 8);
        }
      }
    }
    across =
        Math.max(across, Math.min(140, (width - 2 * MARGIN - side) / panel.columns().size() - GAP));
    width = Math.max(width, 2 * MARGIN + side + panel.columns().size() * (across + GAP) - GAP);
    y += 16;
    int x = MARGIN + side;
    for (Panel.Column column : panel.columns()) {
      String label = grid.label(panel.columnAxis(), column.value());
      canvas.text(x + across / 2, y, INK, " font-weight=\"600\" text-anchor=\"middle\"", label);
      x += across + GAP;
    }
    y += 8;
    for (String row : panel.rows()) {
      int high = height(panel, row);
      canvas.text(
          MARGIN, y + high / 2 + 4, INK, " font-weight=\"600\"", grid.label(panel.rowAxis(), row));
      x = MARGIN + side;
      for (Panel.Column column : panel.columns()) {
        Mark mark = column.marks().get(row);
        if (mark != null) {
          canvas.square(
              x,
              y,
              across,
              high,
              mark.kind(),
              mark.square().note(),
              mark.square().grade().noToolkit());
        }
        x += across + GAP;
      }
      y += high + GAP;
    }
    y += 10;
  }

  private static int height(Panel panel, String row) {
    int lines =
        panel.columns().stream()
            .flatMap(column -> column.at(row).stream())
            .mapToInt(mark -> SvgCanvas.lines(mark.square().note()).size())
            .max()
            .orElse(0);
    return Math.max(24, 21 + SvgCanvas.NOTE_LINE * lines);
  }

  private void legend(List<SquareKind> kinds) {
    int across = 0;
    for (SquareKind kind : kinds) {
      across = Math.max(across, width(kind.label(), 12) + 34);
    }
    for (SquareKind kind : kinds) {
      canvas.square(MARGIN, y, across, 20, kind, "", false);
      canvas.text(MARGIN + across + 10, y + 14, FAINT, "", kind.meaning());
      width = Math.max(width, 2 * MARGIN + across + width(kind.meaning(), 12));
      y += 20 + GAP;
    }
    y += 2;
  }

  private void paragraph(String sentences) {
    for (String line : PlainText.wrap("", sentences, (width - 2 * MARGIN) * 10 / 68)) {
      y += 17;
      canvas.text(MARGIN, y, FAINT, "", line);
    }
  }
}
