package org.envmatrix.report.table;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import org.envmatrix.matrix.Axis;
import org.envmatrix.matrix.Cell;
import org.envmatrix.report.square.Square;
import org.envmatrix.report.text.PlainText;
import org.envmatrix.results.file.Results;
import org.envmatrix.verdict.CellResult;

/** Results laid out for any format: a grid for each binding, and the footnotes that they share. */
public final class Tables {
  private final Results results;
  private final List<Footnote> footnotes;
  private final List<Grid> grids = new ArrayList<>();
  private final LogFiles logs;
  private final boolean severalHosts;

  public Tables(Results unsorted) {
    List<CellResult> sorted = unsorted.sorted().cells();
    List<List<CellResult>> bindings =
        new ArrayList<>(Groups.of(sorted, cell -> cell.axes().binding()).values());
    bindings.sort(Comparator.comparing(cells -> -cells.size()));
    List<CellResult> cells = bindings.stream().flatMap(List::stream).toList();
    results = new Results(unsorted.name(), unsorted.file(), cells);
    footnotes = Footnote.of(cells);
    var numbers = new IdentityHashMap<CellResult, Integer>();
    footnotes.forEach(note -> note.cells().forEach(cell -> numbers.put(cell, note.number())));
    bindings.forEach(own -> grids.add(new Grid(own, cell -> numbers.getOrDefault(cell, 0))));
    logs = new LogFiles(cells);
    severalHosts = Results.hosts(cells).size() > 1;
  }

  /** In the order of the tables. */
  public Results results() {
    return results;
  }

  /** The binding with the most results comes first. */
  public List<Grid> grids() {
    return grids;
  }

  /** The squares of all the overviews. */
  public List<Square> overviewSquares() {
    return grids.stream()
        .flatMap(grid -> grid.overview().marks().stream())
        .map(Mark::square)
        .toList();
  }

  public Grid gridOf(CellResult result) {
    return grids.stream()
        .filter(grid -> grid.binding().equals(result.axes().binding()))
        .findFirst()
        .orElseThrow();
  }

  public List<Footnote> footnotes() {
    return footnotes;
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
    return withRemark(name(), shared());
  }

  /** Empty for the only grid, which stands under the title. */
  public String heading(Grid grid) {
    if (grids.size() == 1) {
      return "";
    }
    List<Axis> shared = new ArrayList<>(grid.sharedAxes());
    Cell any = grid.results().get(0).axes();
    String name =
        shared.remove(Axis.BINDING)
            ? grid.label(Axis.BINDING, any.version())
            : grid.title(Axis.BINDING);
    return withRemark(name, Labels.of(any, shared));
  }

  /** Tells a result from the others. */
  public String label(CellResult result) {
    Grid grid = gridOf(result);
    List<Axis> telling = new ArrayList<>(grid.axes().varying());
    if (telling.isEmpty()) {
      telling.addAll(List.of(Axis.CUDA, Axis.BINDING));
    } else if (grids.size() > 1 && !telling.contains(Axis.BINDING)) {
      telling.add(0, Axis.BINDING);
    }
    return Labels.of(result.axes(), telling)
        + (severalHosts ? " on " + Labels.of(result.host()) : "");
  }

  private static String withRemark(String text, String remark) {
    return remark.isEmpty() ? text : text + " (" + remark + ")";
  }
}
