package org.envmatrix.report.page;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Stores each value once, and hands out its place. Cells repeat each other in nearly everything.
 */
final class Numbering<T> {
  private final Map<T, Integer> places = new LinkedHashMap<>();

  int place(T value) {
    return places.computeIfAbsent(value, unseen -> places.size());
  }

  /** In the order of their places. */
  List<T> values() {
    return List.copyOf(places.keySet());
  }
}
