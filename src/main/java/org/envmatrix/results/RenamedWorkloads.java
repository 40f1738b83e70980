package org.envmatrix.results;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.envmatrix.Groups;
import org.envmatrix.matrix.Axis;
import org.envmatrix.matrix.Cell;

/**
 * The members of a group of workloads change their names with the project: {@code tests} becomes
 * {@code tests.core} when its modules disagree, and {@code apps.Sum} becomes {@code apps.a.Sum}
 * beside a second Sum. That must not hide a failure.
 */
final class RenamedWorkloads {
  private final Map<Cell, List<Cell>> goneByGroup;

  /** Takes the baseline's cells that the new results lack. */
  RenamedWorkloads(List<Cell> gone) {
    goneByGroup = Groups.of(gone, RenamedWorkloads::ofGroup);
  }

  Stream<Cell> predecessorsOf(Cell cell) {
    return goneByGroup.getOrDefault(ofGroup(cell), List.of()).stream()
        .filter(old -> covers(old, cell) || covers(cell, old));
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
