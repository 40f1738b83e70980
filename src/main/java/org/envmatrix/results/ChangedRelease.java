package org.envmatrix.results;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.envmatrix.Groups;
import org.envmatrix.matrix.Axis;
import org.envmatrix.matrix.Cell;
import org.envmatrix.verdict.CellResult;
import org.envmatrix.verdict.Status;

/**
 * A release on a workload's own class path that differs from the baseline's.
 *
 * @param name of the binding or the jar
 * @param before empty if the baseline does not tell
 * @param after empty if the program no longer has it
 */
public record ChangedRelease(String workload, String name, String before, String after) {
  /** A workload that the baseline lacks has nothing to differ from. */
  static List<ChangedRelease> between(Results baseline, Results results) {
    Map<String, List<CellResult>> earlier = byWorkload(baseline);
    List<ChangedRelease> changes = new ArrayList<>();
    byWorkload(results)
        .forEach(
            (workload, cells) -> {
              Map<String, String> old = builtWith(earlier.getOrDefault(workload, cells));
              Map<String, String> now = builtWith(cells);
              Stream.concat(old.keySet().stream(), now.keySet().stream())
                  .distinct()
                  .map(
                      name ->
                          new ChangedRelease(
                              workload,
                              name,
                              old.getOrDefault(name, ""),
                              now.getOrDefault(name, "")))
                  .filter(release -> !release.before.equals(release.after))
                  .forEach(changes::add);
            });
    return changes;
  }

  /** The cells that may have had the program's own release in the baseline, if this has it now. */
  Stream<Cell> predecessorsOf(Cell cell) {
    return isOnItsAxis(cell) && hasIt(cell)
        ? Stream.of(before, Cell.AS_BUILT).map(version -> cell.with(Axis.BINDING, version))
        : Stream.empty();
  }

  /**
   * Whether some cell ran the workload with the new release. A failure that the baseline has
   * nothing to hold against may be a regression, and so leaves that open.
   */
  public boolean isTestedIn(List<CellChange> changes) {
    List<CellChange> own =
        changes.stream()
            .filter(
                change ->
                    change.after() != null && change.subject().axes().workload().equals(workload))
            .filter(
                change -> !isOnItsAxis(change.subject().axes()) || hasIt(change.subject().axes()))
            .toList();
    return !own.isEmpty()
        && own.stream()
            .noneMatch(
                change ->
                    change.type() == CellChange.Type.ADDED
                        && isOnItsAxis(change.subject().axes())
                        && change.subject().verdict().status() == Status.FAIL);
  }

  private boolean isOnItsAxis(Cell cell) {
    return cell.workload().equals(workload) && cell.binding().equals(name);
  }

  private boolean hasIt(Cell cell) {
    return cell.isAsBuilt() || cell.version().equals(after);
  }

  /** A cell that never ran does not know its program. */
  private static Map<String, List<CellResult>> byWorkload(Results results) {
    List<CellResult> ran =
        results.withoutFaults().stream()
            .filter(cell -> cell.attempt().image() != null || cell.verdict().status().tested())
            .toList();
    return Groups.of(ran, cell -> cell.axes().workload());
  }

  private static Map<String, String> builtWith(List<CellResult> cells) {
    Map<String, String> all = new TreeMap<>();
    cells.forEach(cell -> all.putAll(cell.origin().builtWith()));
    return all;
  }
}
