package org.envmatrix.report.page;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.envmatrix.matrix.Axis;
import org.envmatrix.report.table.Summary;
import org.envmatrix.report.table.Tables;
import org.envmatrix.report.text.PlainText;
import org.envmatrix.report.text.Xml;
import org.envmatrix.results.file.Results;

/** index.html, which holds its own data, style and script, and asks for no other file. */
public final class HtmlPage {
  /** Modules, each after those that it imports. */
  private static final List<String> SCRIPTS =
      List.of("data", "view", "elements", "controls", "grid", "answer", "sheet", "main");

  private HtmlPage() {}

  public static String render(Tables tables) throws IOException {
    Results results = tables.results();
    List<String> bindings = tables.grids().stream().map(grid -> grid.title(Axis.BINDING)).toList();
    return PageTemplate.fill(
        "index.html",
        tables,
        Map.of(
            "bindings", Xml.text(PlainText.list(bindings)),
            "counts", Xml.text(Summary.counts(results)),
            "day", Summary.day(results),
            "overviews", HtmlTables.overviews(tables),
            "legend", HtmlTables.legend(tables),
            "findings", HtmlTables.findings(tables),
            "data", PageData.render(tables),
            "script", script()));
  }

  /** A page that is opened from a disk cannot import modules, so they become one. */
  private static String script() throws IOException {
    var script = new StringBuilder();
    for (String name : SCRIPTS) {
      PageTemplate.resource(name + ".js")
          .lines()
          .filter(line -> !line.startsWith("import "))
          .forEach(
              line ->
                  script
                      .append(
                          line.startsWith("export ") ? line.substring("export ".length()) : line)
                      .append('\n'));
    }
    return script.toString();
  }
}
