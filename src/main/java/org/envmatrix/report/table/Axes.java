package org.envmatrix.report.table;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.envmatrix.matrix.Axis;
import org.envmatrix.results.file.CellOrder;
import org.envmatrix.verdict.CellResult;

/** The values that some cells have on each axis, in the order of the tables. */
public final class Axes {
  private final Map<Axis, List<String>> values = new EnumMap<>(Axis.class);

  public Axes(List<CellResult> cells) {
    for (Axis axis : Axis.values()) {
      values.put(axis, CellOrder.values(axis, cells));
    }
  }

  public static boolean isVersion(Axis axis) {
    return axis == Axis.CUDA || axis == Axis.BINDING || axis == Axis.CUDNN || axis == Axis.JAVA;
  }

  public List<String> values(Axis axis) {
    return Objects.requireNonNull(values.get(axis));
  }

  public List<Axis> varying() {
    return Arrays.stream(Axis.values()).filter(axis -> values(axis).size() > 1).toList();
  }
}
