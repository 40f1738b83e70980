package org.envmatrix.matrix;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.envmatrix.InputException;
import org.envmatrix.Nearest;
import org.envmatrix.matrix.yaml.YamlNode;

/**
 * The axis values of one {@code exclude} or {@code expect} entry, with its place in the file.
 *
 * @param patterns several if the entry names a group of workloads
 */
record Selector(List<Map<String, String>> patterns, YamlNode entry) {

  /** The cells that some selector matches. One that matches none is most likely a typing error. */
  static Set<Cell> select(List<Selector> selectors, List<Cell> cells) {
    Set<Map<String, String>> unused = new HashSet<>();
    selectors.forEach(selector -> unused.addAll(selector.patterns));
    var index = new PatternIndex<>(List.copyOf(unused), pattern -> pattern);
    Set<Cell> selected = new HashSet<>();
    for (Cell cell : cells) {
      for (Map<String, String> pattern : index.matching(cell)) {
        unused.remove(pattern);
        selected.add(cell);
      }
    }
    for (Selector selector : selectors) {
      if (unused.containsAll(selector.patterns)) {
        throw selector.matchesNothing(cells);
      }
    }
    return selected;
  }

  private InputException matchesNothing(List<Cell> cells) {
    String problem = entry.name() + " matches no cell: ";
    for (Map.Entry<String, String> axis : patterns.get(0).entrySet()) {
      List<String> values = Matrix.values(cells, axis.getKey());
      if (Matrix.matched(axis.getKey(), axis.getValue(), values).isEmpty()) {
        return entry.error(
            problem
                + "none has %s '%s'. %s"
                    .formatted(
                        axis.getKey(), axis.getValue(), Nearest.hint(axis.getValue(), values)));
      }
    }
    return entry.error(problem + "none has these values together.");
  }
}
