package org.envmatrix.results;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.envmatrix.Groups;
import org.envmatrix.matrix.Axis;
import org.envmatrix.matrix.Cell;
import org.envmatrix.verdict.CellResult;
import org.envmatrix.verdict.TestCounts;

/**
 * The members of a group of workloads change their names with the project: {@code tests} becomes
 * {@code tests.core} when its modules disagree, and {@code apps.Sum} becomes {@code apps.a.Sum}
 * beside a second Sum. That must not hide a failure.
 */
final class RenamedWorkloads {
  private final Map<Cell, List<CellResult>> baseline;
  private final Map<Cell, List<Cell>> goneByGroup;

  RenamedWorkloads(Map<Cell, List<CellResult>> baseline, Set<Cell> remaining) {
    this.baseline = baseline;
    goneByGroup =
        Groups.of(
            baseline.keySet().stream().filter(cell -> !remaining.contains(cell)).toList(),
            RenamedWorkloads::ofGroup);
  }

  /** Holds a result against each workload that it may have been. */
  Stream<CellChange> changesOf(CellResult now) {
    Cell cell = now.axes();
    List<CellChange> changes =
        goneByGroup.getOrDefault(ofGroup(cell), List.of()).stream()
            .filter(old -> covers(old, cell) || covers(cell, old))
            .map(old -> CellChange.of(baseline.getOrDefault(old, List.of()), now))
            .toList();
    return changes.size() > 1 && failsAsItsPartsDid(now, changes)
        ? changes.stream()
            .filter(change -> failedAlike(change, now))
            .map(change -> new CellChange(CellChange.Type.SAME, change.before(), now))
        : changes.stream();
  }

  /** Suites that have become one have the failures of each. */
  private static boolean failsAsItsPartsDid(CellResult now, List<CellChange> parts) {
    TestCounts tests = now.attempt().tests();
    List<String> failed = tests == null ? List.of() : tests.failedNames();
    return !failed.isEmpty()
        && parts.stream().anyMatch(part -> failedAlike(part, now))
        && parts.stream().allMatch(part -> part.lostPasses().isEmpty())
        && failed.stream()
            .noneMatch(
                test -> parts.stream().allMatch(part -> part.newlyFailingTests().contains(test)));
  }

  private static boolean failedAlike(CellChange part, CellResult now) {
    return part.compared() && part.before() != null && CellChange.alike(part.before(), now);
  }

  /** A module's name may have that of an execution after it. */
  private static boolean covers(Cell wide, Cell narrow) {
    String member = StringUtils.substringAfter(wide.workload(), '.');
    String other = StringUtils.substringAfter(narrow.workload(), '.');
    return member.isEmpty()
        || other.startsWith(member + "-")
        || other.endsWith("." + member)
        || other.endsWith("-" + member);
  }

  private static Cell ofGroup(Cell cell) {
    return cell.with(Axis.WORKLOAD, StringUtils.substringBefore(cell.workload(), '.'));
  }
}
