package org.envmatrix.results;

import java.util.HashMap;
import java.util.Map;
import org.envmatrix.InputException;
import org.envmatrix.binding.Bindings;
import org.envmatrix.matrix.Cell;
import org.envmatrix.verdict.CellResult;
import org.envmatrix.verdict.Origin;

/**
 * Refuses results in which one name stands for two things. Shards share no cell, so they are held
 * against each other by the binding's version and by the workload.
 */
final class OriginCheck {
  private record Seen(String file, Object value) {}

  private final Map<String, Seen> first = new HashMap<>();

  void add(String file, CellResult result) {
    if (!result.verdict().status().tested()) {
      return; // such a cell may have ended before its files were read
    }
    Map<String, String> jars = new HashMap<>();
    Map<String, String> program = new HashMap<>();
    result
        .origin()
        .local()
        .forEach((path, sha256) -> (Origin.isBindingJar(path) ? jars : program).put(path, sha256));
    Cell cell = result.axes();
    agree("local files for " + Bindings.title(cell.binding()) + " " + cell.version(), file, jars);
    agree("local files for workload " + cell.workload(), file, program);
    if (result.origin().settings() != null) {
      String what = "settings (such as main, args or env) for workload " + cell.workload();
      agree(what, file, result.origin().settings());
    }
  }

  private void agree(String what, String file, Object value) {
    Seen seen = first.putIfAbsent(what, new Seen(file, value));
    if (seen != null && !seen.file.equals(file) && !seen.value.equals(value)) {
      throw new InputException(
          ("%s and %s were made with different %s, so they do not merge. Run both alike, give"
                  + " each its own name, or compare them with 'envmatrix diff'.")
              .formatted(seen.file, file, what));
    }
  }
}
