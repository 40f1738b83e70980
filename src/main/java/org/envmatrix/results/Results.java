package org.envmatrix.results;

import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import org.envmatrix.Groups;
import org.envmatrix.matrix.Cell;
import org.envmatrix.redact.Redaction;
import org.envmatrix.verdict.CellResult;
import org.envmatrix.verdict.Host;
import org.envmatrix.verdict.Status;

/**
 * The content of results.json. Every table is drawn from this alone.
 *
 * @param file the name of the matrix file or bundle, without its folder
 * @param cells one for each cell on each host
 */
public record Results(int formatVersion, String name, String file, List<CellResult> cells) {
  public static final int FORMAT_VERSION = 1;

  public Results(String name, String file, List<CellResult> cells) {
    this(FORMAT_VERSION, name, file, cells);
  }

  public long count(Status status) {
    return cells.stream().filter(cell -> cell.verdict().status() == status).count();
  }

  /** The same results in the order of their {@link Axes}. */
  public Results sorted() {
    return new Results(name, file, cells.stream().sorted(new Axes(cells).cellOrder()).toList());
  }

  /** The same results, fit to be published. */
  public Results redacted(Redaction redaction) {
    return new Results(
        Redaction.anywhere().text(name),
        file.replaceFirst("(?s).*[/\\\\]", ""),
        cells.stream().map(cell -> cell.redacted(redaction)).toList());
  }

  public List<CellResult> withoutFaults() {
    return cells.stream().filter(cell -> !cell.faulted()).toList();
  }

  /** Those that say something about compatibility. */
  public static List<CellResult> tested(List<CellResult> results) {
    return results.stream().filter(result -> result.verdict().status().tested()).toList();
  }

  public static SortedSet<Host> hosts(List<CellResult> results) {
    SortedSet<Host> hosts = new TreeSet<>();
    results.forEach(result -> hosts.add(result.host()));
    return hosts;
  }

  /** Each cell with its results from every host, in the order given. */
  public static Map<Cell, List<CellResult>> byCell(List<CellResult> results) {
    return Groups.of(results, CellResult::axes);
  }
}
