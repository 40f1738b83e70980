package org.envmatrix.results;

import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.envmatrix.cuda.Version;
import org.envmatrix.matrix.Axis;
import org.envmatrix.verdict.CellResult;

/**
 * The values that some cells have on each axis, in the one order of results and of tables. That
 * depends on the cells alone, not on how they came.
 */
public final class Axes {
  private final Map<Axis, List<String>> values = new EnumMap<>(Axis.class);

  public Axes(List<CellResult> cells) {
    for (Axis axis : Axis.values()) {
      var distinct = cells.stream().map(cell -> cell.axes().get(axis)).distinct();
      values.put(axis, distinct.sorted(order(axis)).toList());
    }
  }

  public static boolean isVersion(Axis axis) {
    return axis == Axis.CUDA || axis == Axis.BINDING || axis == Axis.CUDNN || axis == Axis.JAVA;
  }

  /** Whether an axis value is a name such as "candidate", and not a version. */
  public static boolean isName(String value) {
    return value.isEmpty() || !Character.isDigit(value.charAt(0));
  }

  public List<String> values(Axis axis) {
    return Objects.requireNonNull(values.get(axis));
  }

  public List<Axis> varying() {
    return Arrays.stream(Axis.values()).filter(axis -> values(axis).size() > 1).toList();
  }

  /** Orders these cells by binding, then by each axis, then by host. */
  Comparator<CellResult> cellOrder() {
    Comparator<CellResult> order = Comparator.comparing(cell -> cell.axes().binding());
    for (Axis axis : varying()) {
      Map<String, Integer> places = new HashMap<>();
      values(axis).forEach(value -> places.put(value, places.size()));
      order = order.thenComparing(c -> Objects.requireNonNull(places.get(c.axes().get(axis))));
    }
    return order.thenComparing(CellResult::host);
  }

  /** Versions ascend, and names follow them. The default workload and "no fault" come first. */
  private static Comparator<String> order(Axis axis) {
    Comparator<String> kinds =
        axis == Axis.WORKLOAD || axis == Axis.FAULT
            ? Comparator.comparing(value -> !value.equals(axis.defaultValue()))
            : Comparator.comparing(Axes::isName);
    return kinds.thenComparing(Version.ORDER).thenComparing(Comparator.naturalOrder());
  }
}
