package org.envmatrix.report.table;

import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import org.envmatrix.Groups;
import org.envmatrix.report.square.Square;
import org.envmatrix.report.text.PlainText;
import org.envmatrix.results.Results;
import org.envmatrix.verdict.CellResult;

/** Results laid out for any format: a grid for each binding, and the footnotes that they share. */
public final class Tables {
  private final Results results;
  private final List<Grid> grids;
  private final List<Footnote> footnotes;
  private final IdentityHashMap<CellResult, Integer> footnoteNumbers = new IdentityHashMap<>();
  private final LogFiles logs;
  private final boolean severalHosts;

  public Tables(Results results) {
    this.results = results;
    logs = new LogFiles(results.cells());
    severalHosts = Results.hosts(results.cells()).size() > 1;
    grids =
        Groups.of(results.sorted().cells(), cell -> cell.axes().binding()).values().stream()
            .sorted(Comparator.comparing(cells -> -cells.size()))
            .map(cells -> new Grid(this, cells))
            .toList();
    footnotes = Footnote.of(entries());
    for (Footnote note : footnotes) {
      note.cells().forEach(cell -> footnoteNumbers.put(cell.result(), note.number()));
    }
  }

  /** The binding with the most results comes first. */
  public List<Grid> grids() {
    return grids;
  }

  /** Every result, in the order of the tables. */
  public List<Entry> entries() {
    return grids.stream().flatMap(grid -> grid.entries().stream()).toList();
  }

  public List<Footnote> footnotes() {
    return footnotes;
  }

  /** Its number, or 0 for none. */
  int footnoteOf(CellResult result) {
    return footnoteNumbers.getOrDefault(result, 0);
  }

  public LogFiles logs() {
    return logs;
  }

  public boolean severalHosts() {
    return severalHosts;
  }

  public String name() {
    String name = PlainText.line(results.name());
    return name.isEmpty() ? "Results" : name;
  }

  /** What all cells have in common, where that is not left to the heading of each grid. */
  public String shared() {
    return grids.size() == 1 ? grids.get(0).shared() : "";
  }

  public String title() {
    return PlainText.withRemark(name(), shared());
  }

  public Summary summary() {
    return new Summary(results);
  }

  public List<String> ownReleases() {
    return OwnReleases.of(results.cells());
  }

  public List<StopSummary> stops() {
    return StopSummary.of(entries());
  }

  public List<TestSummary> suites() {
    return TestSummary.of(entries());
  }

  /** For the panels, which have a square for each cell. */
  public Legend cellLegend() {
    return new Legend(results.cells(), Square.ofEachCell(results.cells()));
  }

  public Legend overviewLegend() {
    var marks = grids.stream().flatMap(grid -> grid.overview().marks().stream());
    return new Legend(results.cells(), marks.map(Mark::square).toList());
  }
}
