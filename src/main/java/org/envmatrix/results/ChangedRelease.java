package org.envmatrix.results;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.envmatrix.Groups;
import org.envmatrix.matrix.Axis;
import org.envmatrix.matrix.Cell;
import org.envmatrix.verdict.CellResult;

/**
 * A release on a workload's own class path that differs from the baseline's.
 *
 * @param name of the binding or the jar
 * @param before empty if the baseline does not tell
 * @param tried whether some cell ran the workload with the new release
 */
public record ChangedRelease(
    String workload, String name, String before, String after, boolean tried) {
  /** A workload that the baseline lacks has nothing to differ from. */
  static List<ChangedRelease> between(Results baseline, Results results) {
    Map<String, List<CellResult>> earlier = byWorkload(baseline);
    List<ChangedRelease> changes = new ArrayList<>();
    byWorkload(results)
        .forEach(
            (workload, cells) -> {
              Map<String, String> old = builtWith(earlier.getOrDefault(workload, cells));
              builtWith(cells)
                  .forEach(
                      (name, version) -> {
                        if (!version.equals(old.get(name))) {
                          changes.add(
                              new ChangedRelease(
                                  workload,
                                  name,
                                  old.getOrDefault(name, ""),
                                  version,
                                  ran(name, cells)));
                        }
                      });
            });
    return changes;
  }

  /** The cell that had the program's own release in the baseline, if this one has it now. */
  Optional<Cell> predecessorOf(Cell cell) {
    return cell.workload().equals(workload)
            && cell.binding().equals(name)
            && (cell.version().equals(after) || cell.isAsBuilt())
        ? Optional.of(cell.with(Axis.BINDING, before))
        : Optional.empty();
  }

  private static boolean ran(String name, List<CellResult> cells) {
    return Results.tested(cells).stream()
        .anyMatch(cell -> !cell.axes().binding().equals(name) || !cell.replacesOwnRelease());
  }

  private static Map<String, List<CellResult>> byWorkload(Results results) {
    return Groups.of(results.withoutFaults(), cell -> cell.axes().workload());
  }

  private static Map<String, String> builtWith(List<CellResult> cells) {
    Map<String, String> all = new TreeMap<>();
    cells.forEach(cell -> all.putAll(cell.origin().builtWith()));
    return all;
  }
}
