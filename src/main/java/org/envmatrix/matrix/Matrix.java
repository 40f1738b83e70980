package org.envmatrix.matrix;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.envmatrix.InputException;
import org.envmatrix.Nearest;

/** The cells to run, in order and each once, what is expected of them, and on which node pools. */
public record Matrix(
    String name, List<Cell> cells, List<Expectation> expectations, List<NodePool> nodes) {

  /** Applies {@code --only AXIS=VALUE}: any of the values on one axis, on every axis named. */
  public Matrix only(List<String> filters) {
    Map<Axis, Predicate<Cell>> wanted = new EnumMap<>(Axis.class);
    for (String filter : filters) {
      String[] parts = filter.split("=", 2);
      if (parts.length < 2) {
        throw bad(filter, "write AXIS=VALUE, such as cuda=12.6.");
      } else if (!axisKeys().contains(parts[0])) {
        throw bad(
            filter,
            "'%s' is not an axis of these cells. %s"
                .formatted(parts[0], Nearest.hint(parts[0], axisKeys())));
      }
      List<String> values = values(cells, parts[0]);
      Set<String> meant = Set.copyOf(meant(parts[0], parts[1], values));
      if (meant.isEmpty()) {
        String hint =
            parts[1].contains(",")
                ? "Give --only once for each value."
                : Nearest.hint(parts[1], values);
        throw bad(filter, "no cell has " + parts[0] + " '" + parts[1] + "'. " + hint);
      }
      wanted.merge(Axis.ofKey(parts[0]), cell -> meant.contains(cell.get(parts[0])), Predicate::or);
    }
    Matrix kept = keep(cell -> wanted.values().stream().allMatch(axis -> axis.test(cell)));
    if (kept.cells.isEmpty() && !filters.isEmpty()) {
      throw bad(
          String.join(" --only ", filters),
          "no cell has these values together. 'envmatrix plan' lists the cells.");
    }
    return kept;
  }

  /** Some of the cells, with the expectations that match one of them. */
  Matrix keep(Predicate<Cell> wanted) {
    List<Cell> kept = cells.stream().filter(wanted).toList();
    var index = new PatternIndex<>(expectations, Expectation::pattern);
    Set<Expectation> used = new HashSet<>();
    kept.forEach(cell -> used.addAll(index.matching(cell)));
    return new Matrix(name, kept, expectations.stream().filter(used::contains).toList(), nodes);
  }

  /** Every cell with the expectations that match it, in the file's order. */
  public Map<Cell, List<Expectation>> expectationsByCell() {
    var index = new PatternIndex<>(expectations, Expectation::pattern);
    Map<Cell, List<Expectation>> byCell = new LinkedHashMap<>();
    for (Cell cell : cells) {
      List<Expectation> matching = new ArrayList<>(index.matching(cell));
      matching.sort(Comparator.comparingInt(Expectation::line));
      byCell.put(cell, matching);
    }
    return byCell;
  }

  /** The keys under which some cell has a value, in the order of the axes. */
  public List<String> axisKeys() {
    List<String> bindings = cells.stream().map(Cell::binding).distinct().toList();
    return Stream.of(Axis.values())
        .flatMap(axis -> bindings.stream().map(axis::key).distinct())
        .filter(key -> cells.stream().anyMatch(cell -> !cell.get(key).equals(Cell.ABSENT)))
        .toList();
  }

  static List<String> values(List<Cell> cells, String key) {
    return cells.stream()
        .map(cell -> cell.get(key))
        .filter(value -> !value.equals(Cell.ABSENT))
        .distinct()
        .toList();
  }

  /** Those of the values that this one matches in a pattern. */
  static List<String> matched(String key, String value, List<String> values) {
    boolean any = value.equals(Axis.ALL) && AxisValues.takesAll(key);
    return values.stream().filter(each -> any || each.equals(value)).toList();
  }

  /** As in a pattern, or else the members of the group of workloads that has this name. */
  private static List<String> meant(String key, String value, List<String> values) {
    return Axis.ofKey(key) == Axis.WORKLOAD && !values.contains(value)
        ? values.stream().filter(member -> member.startsWith(value + ".")).toList()
        : matched(key, value, values);
  }

  private static InputException bad(String filter, String problem) {
    return new InputException("--only " + filter + ": " + problem);
  }
}
