package org.envmatrix.matrix;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.envmatrix.Nearest;
import org.envmatrix.matrix.yaml.YamlFields;
import org.envmatrix.matrix.yaml.YamlNode;

/** Expands {@code matrix:} into cells: the product of the axes, less exclude, plus include. */
record MatrixSection(Vocabulary vocabulary, AxisValues values, Map<String, UserProgram> programs) {
  static final int MAX_CELLS = 100_000;

  /** A value with its key, since all bindings together make one axis of the product. */
  private record Choice(String key, String value) {
    Cell appliedTo(Cell cell) {
      Axis axis = Axis.ofKey(key);
      return (axis == Axis.BINDING ? new Cell(key, cell.values()) : cell).with(axis, value);
    }
  }

  static List<String> keys(Vocabulary vocabulary) {
    return Stream.concat(vocabulary.axisKeys().stream(), Stream.of("exclude", "include")).toList();
  }

  List<Cell> read(YamlNode section) {
    section.entries().forEach(this::refuseUnknownBinding);
    YamlFields fields = section.fields(keys(vocabulary), MatrixFile.SECTIONS);
    Map<String, List<String>> lists = new LinkedHashMap<>();
    for (var field : fields.byKey().entrySet()) {
      if (vocabulary.axisKeys().contains(field.getKey())) {
        lists.put(field.getKey(), list(field.getKey(), field.getValue()));
      }
    }
    List<YamlNode> includes = fields.items("include");
    List<Cell> all =
        lists.isEmpty() && !includes.isEmpty()
            ? List.of()
            : product(section, lists, includes.size());
    Set<Cell> cells = new LinkedHashSet<>(all);
    cells.removeAll(
        Selector.select(fields.items("exclude").stream().map(this::exclusion).toList(), all));
    for (YamlNode entry : includes) {
      Map<String, List<String>> one = new LinkedHashMap<>();
      pattern(entry).forEach((key, value) -> one.put(key, List.of(value)));
      long bindings = one.keySet().stream().filter(key -> Axis.ofKey(key) == Axis.BINDING).count();
      if (bindings > 1) {
        throw entry.error("a cell has one binding. Write an entry for each.");
      }
      if (bindings == 0
          && lists.keySet().stream().anyMatch(key -> Axis.ofKey(key) == Axis.BINDING)) {
        throw entry.error(entry.name() + " needs a binding, as the other cells have one.");
      }
      cells.addAll(product(entry, one, cells.size()));
    }
    fields.require(!cells.isEmpty(), "exclude", "'exclude' leaves no cell.");
    return List.copyOf(cells);
  }

  /** A word that is like no key is most often a binding whose recipe was not found. */
  private void refuseUnknownBinding(String key, YamlNode node) {
    List<String> keys = keys(vocabulary);
    if (key.matches("[a-z][a-z0-9-]*")
        && !MatrixFile.SECTIONS.contains(key)
        && !Nearest.isSlip(key, keys)) {
      throw node.error(
          "unknown key %s in 'matrix'. The choices are %s. Any other binding needs a recipe: a YAML file with the key 'bindings', in a folder images/ beside this file."
              .formatted(node.name(), String.join(", ", keys)));
    }
  }

  private List<String> list(String key, YamlNode node) {
    if (node.items().isEmpty()) {
      throw node.error(node.name() + " has no value.");
    }
    return node.items().stream().map(item -> values.read(key, item)).toList();
  }

  private Map<String, String> pattern(YamlNode entry) {
    return values.pattern(entry.fields(vocabulary.axisKeys(), keys(vocabulary)));
  }

  private Selector exclusion(YamlNode entry) {
    Map<String, String> pattern = pattern(entry);
    if (pattern.isEmpty()) {
      throw entry.error(entry.name() + " is empty, and would remove every cell.");
    }
    return new Selector(values.forEachMember(pattern), entry);
  }

  /**
   * A workload is left out for a binding that lacks it, and cuDNN for a cell that has no use for
   * it.
   */
  private List<Cell> product(YamlNode place, Map<String, List<String>> lists, int otherCells) {
    Map<Axis, List<Choice>> axes = axes(place, lists);
    double size = axes.values().stream().mapToDouble(List::size).reduce(1, (a, b) -> a * b);
    if (size + otherCells > MAX_CELLS) {
      throw place.error(
          "the matrix has %.0f cells before 'exclude'; the limit is %d. Split it into several files."
              .formatted(size + otherCells, MAX_CELLS));
    }
    // The axes multiply one blank cell, which has the defaults of those that are left out.
    List<Cell> all = List.of(Cell.of(Cell.ABSENT, "", Cell.ABSENT));
    for (List<Choice> choices : axes.values()) {
      all = all.stream().flatMap(cell -> choices.stream().map(c -> c.appliedTo(cell))).toList();
    }
    List<Cell> cells = all.stream().filter(this::hasWorkload).toList();
    if (cells.isEmpty()) {
      throw place.error(whyNoWorkload(place, all.get(0)));
    }
    return axes.containsKey(Axis.CUDNN)
        ? cells.stream().map(this::withoutUnusedCudnn).distinct().toList()
        : cells;
  }

  private Map<Axis, List<Choice>> axes(YamlNode place, Map<String, List<String>> lists) {
    Map<Axis, List<Choice>> axes = new LinkedHashMap<>();
    for (var list : lists.entrySet()) {
      String key = list.getKey();
      List<Choice> choices =
          list.getValue().stream()
              .distinct()
              .flatMap(value -> values.expand(key, value))
              .distinct()
              .map(value -> new Choice(key, value))
              .toList();
      if (choices.isEmpty()) {
        throw place.error("'all' stands for no release of " + key + ". Name the versions.");
      }
      axes.computeIfAbsent(Axis.ofKey(key), unused -> new ArrayList<>()).addAll(choices);
    }
    if (!axes.containsKey(Axis.CUDA)) {
      throw place.error(place.name() + " needs 'cuda', which has no default.");
    }
    boolean asBuilt =
        !axes.containsKey(Axis.BINDING)
            || axes.get(Axis.BINDING).stream()
                .anyMatch(choice -> values.isAsBuilt(Cell.of("", choice.key(), choice.value())));
    if (asBuilt && !programs.isEmpty()) {
      axes.putIfAbsent(
          Axis.WORKLOAD,
          programs.keySet().stream().map(name -> new Choice(Axis.WORKLOAD.word(), name)).toList());
    }
    return axes;
  }

  private boolean hasWorkload(Cell cell) {
    return programs.containsKey(cell.workload())
        || (!values.isAsBuilt(cell)
            && vocabulary.binding(cell.binding()).workloads().contains(cell.workload()));
  }

  private String whyNoWorkload(YamlNode place, Cell cell) {
    if (values.isAsBuilt(cell)) {
      String names =
          vocabulary.bindings().stream()
              .map(binding -> "'" + binding.name() + "'")
              .collect(Collectors.joining(", "));
      return "%s needs a workload of your own, or for %s a release of a binding: one of %s."
          .formatted(place.name(), cell.workload(), names);
    }
    BindingAxis binding = vocabulary.binding(cell.binding());
    return "%s has no workload '%s'. Name one %s under 'workload'."
        .formatted(
            binding.title(),
            cell.workload(),
            binding.workloads().isEmpty()
                ? "of your own"
                : "of " + String.join(", ", binding.workloads()));
  }

  private Cell withoutUnusedCudnn(Cell cell) {
    return vocabulary.usesCudnn().test(cell, programs.get(cell.workload()))
        ? cell
        : cell.with(Axis.CUDNN, Cell.ABSENT);
  }
}
