package org.envmatrix.report.page;

import java.util.ArrayList;
import java.util.List;
import org.envmatrix.matrix.Axis;
import org.envmatrix.report.square.Square;
import org.envmatrix.report.square.SquareKind;
import org.envmatrix.report.table.Grid;
import org.envmatrix.report.table.Legend;
import org.envmatrix.report.table.Mark;
import org.envmatrix.report.table.Panel;
import org.envmatrix.report.table.Summary;
import org.envmatrix.report.table.Tables;
import org.envmatrix.report.table.VersionSummary;
import org.envmatrix.report.text.Xml;

/** The parts of the page that are there without JavaScript. */
final class HtmlTables {
  private HtmlTables() {}

  /** Each square links to its place in the list of cells. */
  static String overviews(Tables tables) {
    var html = new StringBuilder();
    for (Grid grid : tables.grids()) {
      html.append(tables.heading(grid).isEmpty() ? "" : element("h2", tables.heading(grid)));
      table(html, grid, grid.overview());
      html.append("<p class=\"hint\">").append(Xml.text(Summary.folded(grid)));
      html.append(" Each square links to its causes, remedies and logs.</p>\n");
    }
    return html.toString();
  }

  /** Covers the single results too, which a filter can bring into view. */
  static String legend(Tables tables) {
    List<Square> squares = new ArrayList<>(tables.overviewSquares());
    tables.grids().forEach(grid -> grid.pairs().forEach(pair -> squares.add(pair.square())));
    tables.results().cells().forEach(result -> squares.add(Square.of(result)));
    var html = new StringBuilder("<dl class=\"legend\">");
    for (SquareKind kind : Legend.kinds(squares)) {
      html.append("<div><dt class=\"tag ").append(kind.word()).append("\">");
      html.append(element("span", kind.label())).append("</dt>");
      html.append(element("dd", kind.meaning())).append("</div>\n");
    }
    html.append("</dl><ul class=\"hint notes\">");
    Legend.checks(tables.results()).forEach(line -> html.append(element("li", line)));
    Legend.remarks(squares).forEach(line -> html.append(element("li", line)));
    return html.append("</ul>").toString();
  }

  static String findings(Tables tables) {
    var html = new StringBuilder();
    for (Grid grid : tables.grids()) {
      html.append("<section class=\"card findings\" data-binding=\"")
          .append(Xml.text(grid.binding()))
          .append("\">");
      html.append(element("h2", grid.title(Axis.BINDING) + " in words")).append("<ul>");
      for (VersionSummary version : VersionSummary.of(grid)) {
        html.append("<li>").append(Xml.text(String.join(" ", version.claims())));
        version.exceptions().forEach(exception -> html.append(element("p", exception)));
        html.append("</li>\n");
      }
      html.append("</ul></section>\n");
    }
    return html.toString();
  }

  /** The classes that colour a square. A failure's cause is one of them. */
  static String classes(Square square) {
    var cause = square.lead().verdict().cause();
    return square.kind().word()
        + (square.grade().noToolkit() ? " no-toolkit" : "")
        + (cause == null ? "" : " " + cause.word());
  }

  static String content(Square square) {
    return element("span", square.kind().label())
        + (square.note().isEmpty() ? "" : " " + element("small", square.note()));
  }

  static String element(String name, String text) {
    return "<" + name + ">" + Xml.text(text) + "</" + name + ">";
  }

  private static void table(StringBuilder html, Grid grid, Panel panel) {
    html.append("<div class=\"grid\"><table><thead><tr><td></td>");
    panel
        .columns()
        .forEach(column -> heading(html, "col", grid, panel.columnAxis(), column.value()));
    html.append("</tr></thead><tbody>\n");
    for (String row : panel.rows()) {
      html.append("<tr>");
      heading(html, "row", grid, panel.rowAxis(), row);
      for (Panel.Column column : panel.columns()) {
        html.append("<td>");
        Mark mark = column.marks().get(row);
        if (mark != null) {
          html.append("<a class=\"square ")
              .append(classes(mark.square()))
              .append("\" href=\"cells.html#");
          html.append(Xml.text(CellListPage.anchor(panel, mark.square().lead().axes())))
              .append("\">");
          html.append(content(mark.square())).append("</a>");
        }
        html.append("</td>");
      }
      html.append("</tr>\n");
    }
    html.append("</tbody></table></div>\n");
  }

  private static void heading(
      StringBuilder html, String scope, Grid grid, Axis axis, String value) {
    html.append("<th scope=\"").append(scope).append("\"><div>");
    html.append(axis == Axis.WORKLOAD ? "" : element("small", grid.title(axis)) + " ");
    html.append(Xml.text(value)).append("</div></th>");
  }
}
