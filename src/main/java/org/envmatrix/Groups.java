package org.envmatrix;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Groups things by a key. The groups, and the things in each, keep the order in which they came.
 */
public final class Groups {
  private Groups() {}

  public static <K, V> Map<K, List<V>> of(List<V> things, Function<V, K> key) {
    Map<K, List<V>> groups = new LinkedHashMap<>();
    for (V thing : things) {
      groups.computeIfAbsent(key.apply(thing), unseen -> new ArrayList<>()).add(thing);
    }
    return groups;
  }
}
