package org.envmatrix.report.format;

import static org.envmatrix.report.text.Markdown.code;
import static org.envmatrix.report.text.Markdown.text;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.envmatrix.report.square.SquareKind;
import org.envmatrix.report.table.Footnote;
import org.envmatrix.report.table.Grid;
import org.envmatrix.report.table.Legend;
import org.envmatrix.report.table.Mark;
import org.envmatrix.report.table.Panel;
import org.envmatrix.report.table.Summary;
import org.envmatrix.report.table.Tables;
import org.envmatrix.report.table.TestSummary;
import org.envmatrix.report.table.VersionSummary;
import org.envmatrix.report.text.Markdown;
import org.envmatrix.verdict.CellResult;

/** The results as GitHub-flavoured Markdown. */
public final class MarkdownTable {
  private static final int MOST_COLUMNS = 12;

  private final Tables tables;
  private final List<String> blocks = new ArrayList<>();

  private MarkdownTable(Tables tables) {
    this.tables = tables;
  }

  /** Every cell, with its evidence and a link to its log. */
  public static String whole(Tables tables) {
    var page = new MarkdownTable(tables);
    page.blocks.add("# " + text(tables.title()));
    page.addScope();
    for (Grid grid : tables.grids()) {
      page.addHeading("## ", tables.heading(grid), "");
      page.addFindings(grid);
      for (Panel panel : grid.panels()) {
        page.addHeading(tables.grids().size() == 1 ? "## " : "### ", panel.title(), "");
        page.addTables(grid, panel, mark -> page.link(mark.text(), mark.square().lead()));
      }
    }
    Legend.ofCells(tables.results()).forEach(line -> page.blocks.add(text(line)));
    page.addTests();
    page.addHeading("## ", tables.footnotes().isEmpty() ? "" : "Notes", "");
    tables.footnotes().forEach(page::addFootnote);
    return page.join();
  }

  /** The overviews and the findings, with no heading and no link, to stand in another page. */
  public static String brief(Tables tables) {
    var page = new MarkdownTable(tables);
    for (Grid grid : tables.grids()) {
      Panel overview = grid.overview();
      page.addHeading("**", tables.heading(grid), "**");
      page.addTables(grid, overview, mark -> text(mark.square().words()));
      page.blocks.add(text(Summary.folded(grid)));
      page.addFindings(grid);
    }
    List<String> legend = new ArrayList<>();
    for (SquareKind kind : Legend.kinds(tables.overviewSquares())) {
      legend.add(kind.emoji() + " **" + kind.label() + "**: " + text(kind.meaning()));
    }
    page.blocks.add(String.join(" ", legend));
    page.blocks.add(text(String.join(" ", Legend.checks(tables.results()))));
    page.blocks.add(text(String.join(" ", Legend.remarks(tables.overviewSquares()))));
    page.addScope();
    return page.join();
  }

  private void addHeading(String opening, String words, String closing) {
    blocks.add(words.isEmpty() ? "" : opening + text(words) + closing);
  }

  private void addScope() {
    blocks.add(text(Summary.counts(tables.results()) + " " + Summary.scope(tables.results())));
  }

  private void addFindings(Grid grid) {
    List<String> lines = new ArrayList<>();
    VersionSummary.of(grid)
        .forEach(each -> lines.add("- " + text(String.join(" ", each.sentences()))));
    blocks.add(String.join("\n", lines));
  }

  private void addTests() {
    List<String> lines = new ArrayList<>();
    for (TestSummary suite : TestSummary.of(tables)) {
      lines.add("- " + text(suite.heading(tables)));
      suite.failed().forEach(name -> lines.add("  - Failed: " + code(name)));
    }
    addHeading("## ", lines.isEmpty() ? "" : "Tests", "");
    blocks.add(String.join("\n", lines));
  }

  private void addTables(Grid grid, Panel whole, Function<Mark, String> words) {
    for (Panel panel : whole.split(MOST_COLUMNS, column -> 1)) {
      List<String> head = new ArrayList<>(List.of(""));
      for (Panel.Column column : panel.columns()) {
        head.add(text(grid.label(panel.columnAxis(), column.value())));
      }
      List<String> lines = new ArrayList<>();
      lines.add(Markdown.row(head));
      lines.add(Markdown.row(Collections.nCopies(head.size(), "---")));
      for (String row : panel.rows()) {
        List<String> cells = new ArrayList<>();
        cells.add("**" + text(grid.label(panel.rowAxis(), row)) + "**");
        for (Panel.Column column : panel.columns()) {
          Mark mark = column.marks().get(row);
          cells.add(mark == null ? "-" : mark.kind().emoji() + " " + words.apply(mark));
        }
        lines.add(Markdown.row(cells));
      }
      blocks.add(String.join("\n", lines));
    }
  }

  private void addFootnote(Footnote note) {
    List<String> lines = new ArrayList<>();
    lines.add("### " + text("[" + note.number() + "] " + note.heading()) + "\n");
    for (Footnote.Detail detail : note.details()) {
      lines.add("- " + code(detail.evidence().isEmpty() ? "no evidence" : detail.evidence()));
      if (!detail.remedy().isEmpty()) {
        lines.add("  - Remedy: " + text(detail.remedy()));
      }
      List<String> links = detail.cells().stream().map(c -> link(tables.label(c), c)).toList();
      lines.add("  - Cells: " + String.join("; ", links));
    }
    blocks.add(String.join("\n", lines));
  }

  private String link(String label, CellResult cell) {
    return cell.log().isEmpty()
        ? text(label)
        : "[" + text(label) + "](" + tables.logs().path(cell) + ")";
  }

  private String join() {
    blocks.removeIf(String::isEmpty);
    return String.join("\n\n", blocks) + "\n";
  }
}
