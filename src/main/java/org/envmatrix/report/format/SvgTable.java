package org.envmatrix.report.format;

import static org.envmatrix.report.format.SvgCanvas.BOLD;
import static org.envmatrix.report.format.SvgCanvas.CENTRED;
import static org.envmatrix.report.format.SvgCanvas.FAINT;
import static org.envmatrix.report.format.SvgCanvas.INK;
import static org.envmatrix.report.format.SvgCanvas.width;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.envmatrix.report.square.Square;
import org.envmatrix.report.square.SquareKind;
import org.envmatrix.report.table.Grid;
import org.envmatrix.report.table.Legend;
import org.envmatrix.report.table.Mark;
import org.envmatrix.report.table.Panel;
import org.envmatrix.report.table.Tables;
import org.envmatrix.report.text.PlainText;
import org.envmatrix.report.text.Template;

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
      picture.subheading(grid.heading());
      grid.overview().split(MOST_COLUMNS, column -> 1).forEach(picture::table);
      picture.y -= 10;
      picture.paragraph(grid.folded());
      picture.y += 14;
    }
    picture.legend(tables.overviewLegend());
    picture.paragraph(tables.summary().scope());
    int height = picture.y + MARGIN;
    return Template.fill(
        "format/matrix.svg",
        Map.of(
            "tables",
            tables,
            "texts",
            picture.canvas.texts,
            "width",
            picture.width,
            "height",
            height,
            "frameWidth",
            picture.width - 1,
            "frameHeight",
            height - 1));
  }

  private void heading(Tables tables) {
    String name = PlainText.shorten(tables.name(), 80);
    width = Math.max(width, width(name, 20) + 2 * MARGIN);
    y += 16;
    canvas.text(MARGIN, y, INK, " font-size=\"19\" font-weight=\"700\"", name);
    List<String> facts = new ArrayList<>(List.of(tables.shared(), tables.summary().day()));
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

  private void table(Panel panel) {
    int side = 0;
    for (Panel.Row row : panel.rows()) {
      side = Math.max(side, width(row.heading().label(), 13) + 10);
    }
    int across = panel.columns().stream().mapToInt(SvgTable::leastWidth).max().orElse(0);
    across =
        Math.max(across, Math.min(140, (width - 2 * MARGIN - side) / panel.columns().size() - GAP));
    width = Math.max(width, 2 * MARGIN + side + panel.columns().size() * (across + GAP) - GAP);
    y += 16;
    int x = MARGIN + side;
    for (Panel.Column column : panel.columns()) {
      canvas.text(x + across / 2, y, INK, BOLD + CENTRED, column.heading().label());
      x += across + GAP;
    }
    y += 8;
    for (Panel.Row row : panel.rows()) {
      int high = height(row);
      canvas.text(MARGIN, y + high / 2 + 4, INK, BOLD, row.heading().label());
      x = MARGIN + side;
      for (Optional<Mark> mark : row.marks()) {
        if (mark.isPresent()) {
          Square square = mark.get().square();
          var box = new SvgCanvas.Box(x, y, across, high);
          canvas.square(box, square.kind(), SvgCanvas.lines(square), square.grade().noToolkit());
        }
        x += across + GAP;
      }
      y += high + GAP;
    }
    y += 10;
  }

  private static int leastWidth(Panel.Column column) {
    int least = width(column.heading().label(), 13) + 10;
    for (Mark mark : column.marks().values()) {
      least = Math.max(least, leastWidth(mark.kind()));
      for (String line : SvgCanvas.lines(mark.square())) {
        least = Math.max(least, width(line, 9) + 8);
      }
    }
    return least;
  }

  private static int leastWidth(SquareKind kind) {
    return width(kind.label(), 12) + 34;
  }

  private static int height(Panel.Row row) {
    var marks = row.marks().stream().flatMap(Optional::stream);
    int notes = marks.mapToInt(mark -> mark.square().notes().size()).max().orElse(0);
    return Math.max(24, 21 + SvgCanvas.NOTE_LINE * notes);
  }

  private void legend(Legend legend) {
    int across = legend.kinds().stream().mapToInt(SvgTable::leastWidth).max().orElse(0);
    for (SquareKind kind : legend.kinds()) {
      canvas.square(new SvgCanvas.Box(MARGIN, y, across, 20), kind, List.of(), false);
      canvas.text(MARGIN + across + 10, y + 14, FAINT, "", kind.meaning());
      width = Math.max(width, 2 * MARGIN + across + width(kind.meaning(), 12));
      y += 20 + GAP;
    }
    y += 2;
    legend.checks().forEach(this::paragraph);
    legend.remarks().forEach(this::paragraph);
  }

  private void paragraph(String sentences) {
    for (String line : PlainText.wrap("", sentences, (width - 2 * MARGIN) * 10 / 68)) {
      y += 17;
      canvas.text(MARGIN, y, FAINT, "", line);
    }
  }
}
