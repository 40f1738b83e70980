package org.envmatrix.report.table;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.envmatrix.Groups;
import org.envmatrix.matrix.Cell;
import org.envmatrix.report.text.PlainText;
import org.envmatrix.verdict.CellResult;

/** The cells that load, and that the same thing stopped after the GPU was refused. */
public record StopSummary(List<Entry> cells) {
  /** Leaves out a cell of which a GPU has already told more. */
  static List<StopSummary> of(List<Entry> entries) {
    Set<Cell> ranOnGpu =
        entries.stream()
            .map(Entry::result)
            .filter(result -> result.host().hasGpu() && result.verdict().status().tested())
            .map(CellResult::axes)
            .collect(Collectors.toSet());
    List<Entry> stopped =
        entries.stream()
            .filter(entry -> !entry.stopped().isEmpty())
            .filter(entry -> !ranOnGpu.contains(entry.result().axes()))
            .toList();
    return Groups.of(stopped, Entry::stopped).values().stream().map(StopSummary::new).toList();
  }

  /** Such as "app loads (CUDA 12.0 and 3 more cells). After the GPU was refused, ...". */
  public String line() {
    List<String> workloads =
        cells.stream().map(cell -> cell.result().axes().workload()).distinct().toList();
    return "%s %s (%s). %s"
        .formatted(
            PlainText.list(workloads, 4),
            workloads.size() == 1 ? "loads" : "load",
            Entry.labelOfAll(cells),
            cells.get(0).stopped());
  }
}
