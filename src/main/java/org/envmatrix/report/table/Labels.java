package org.envmatrix.report.table;

import java.util.List;
import java.util.Objects;
import org.envmatrix.binding.Bindings;
import org.envmatrix.matrix.Axis;
import org.envmatrix.matrix.Cell;
import org.envmatrix.report.text.PlainText;
import org.envmatrix.verdict.Host;

/** The names of axes, cells and hosts in headings and sentences. */
public final class Labels {
  private Labels() {}

  public static String title(Axis axis, String binding) {
    return axis == Axis.BINDING ? Bindings.title(binding) : axis.title();
  }

  /** Such as "CUDA 12.6". A workload's name stands alone. */
  public static String of(Axis axis, String binding, String value) {
    return PlainText.line(axis == Axis.WORKLOAD ? value : title(axis, binding) + " " + value);
  }

  /** Such as "CUDA 12.6, link, Java 17". */
  public static String of(Cell cell, List<Axis> axes) {
    return String.join(", ", each(cell, axes));
  }

  /** Leaves out an axis that does not apply to the cell. */
  static List<String> each(Cell cell, List<Axis> axes) {
    return axes.stream()
        .filter(axis -> !cell.get(axis).equals(Cell.ABSENT))
        .map(axis -> of(axis, cell.binding(), cell.get(axis)))
        .toList();
  }

  /** Names a cell with no table around it: all but the defaults. */
  public static String of(Cell cell) {
    return of(
        cell,
        cell.values().keySet().stream()
            .filter(axis -> axis == Axis.WORKLOAD || !cell.get(axis).equals(axis.defaultValue()))
            .toList());
  }

  public static String of(Host host) {
    String gpu = Objects.toString(host.gpu(), "no GPU");
    String driver = host.driver() == null ? "" : ", driver " + host.driver();
    String pool = host.pool() == null ? "" : ", pool " + host.pool();
    return PlainText.line(gpu + driver + " (" + host.engine() + " engine" + pool + ")");
  }
}
