package org.envmatrix.reproduce;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The reporter's program, as an entry of {@code workloads:} describes one. */
public record OwnProgram(
    List<Path> sources,
    List<Path> classPath,
    @Nullable String main,
    List<Path> files,
    List<String> libraries) {

  boolean isGiven() {
    return !sources.isEmpty() || !classPath.isEmpty();
  }

  /** Its entry in a matrix file that lies in this folder. */
  Map<String, Object> entry(Path folder) {
    Map<String, Object> entry = new LinkedHashMap<>();
    entry.put("source", from(folder, sources));
    entry.put("classpath", from(folder, classPath));
    if (main != null) {
      entry.put("main", main);
    }
    entry.put("files", from(folder, files));
    entry.put("libraries", libraries);
    entry.put("kernels", false); // A snippet from a report often ends where its error was.
    entry.values().removeIf(List.of()::equals);
    return entry;
  }

  private static List<String> from(Path folder, List<Path> paths) {
    Path base = folder.toAbsolutePath().normalize();
    return paths.stream()
        .map(p -> base.relativize(p.toAbsolutePath().normalize()).toString())
        .toList();
  }
}
