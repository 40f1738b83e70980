package org.envmatrix.verdict;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What of the user's a cell was made from. Results merge only where these agree.
 *
 * @param file the name of the matrix file or bundle that has the cell, without its folder
 * @param local the SHA-256, by path in the cell, of the user's own jars and files
 * @param settings a digest of a user's workload's main class, arguments and environment; null for a
 *     built-in workload, and in results that do not record it
 * @param builtWith the releases on the program's own class path, by the name of their binding or
 *     their jar. A version that is not known is empty.
 */
public record Origin(
    String file,
    Map<String, String> local,
    @Nullable String settings,
    Map<String, String> builtWith) {
  public static final Origin UNKNOWN = new Origin("", Map.of(), null, Map.of());

  /** A cell has a candidate's jars under BINDING/local, and a program's files under program. */
  public static boolean isBindingJar(String path) {
    return path.startsWith("/local/", path.indexOf('/')) && !path.startsWith("program/");
  }

  /** Whether the user's own jars stood in for a release of the binding. */
  public boolean hasLocalBinding() {
    return local.keySet().stream().anyMatch(Origin::isBindingJar);
  }

  public Origin inFile(String name) {
    return new Origin(name, local, settings, builtWith);
  }
}
