package org.envmatrix.matrix;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * One value on each axis. It runs as one container with one fresh JVM.
 *
 * @param binding the name of the cell's binding, which is also the key of that axis in files;
 *     {@link #ABSENT} for a cell that names none
 * @param values in the order of the axes; an axis that is left out gets its default
 */
public record Cell(String binding, Map<Axis, String> values) {
  /** The value on an axis that does not apply to a cell. */
  public static final String ABSENT = "";

  /** On a binding's axis: the program keeps the release that it was built with. */
  public static final String AS_BUILT = "as-built";

  /** The longest is the name of a group of workloads with that of one of its members. */
  private static final Pattern STORED_WORD = Pattern.compile("[0-9A-Za-z][0-9A-Za-z._-]{0,159}");

  public Cell {
    Map<Axis, String> all = new EnumMap<>(Axis.class);
    for (Axis axis : Axis.values()) {
      all.put(axis, Objects.requireNonNull(values.getOrDefault(axis, axis.defaultValue())));
    }
    values = Collections.unmodifiableMap(all);
  }

  /** The cell with the default on every other axis. */
  public static Cell of(String cuda, String binding, String version) {
    return new Cell(binding, Map.of(Axis.CUDA, cuda, Axis.BINDING, version));
  }

  /**
   * The axes of a stored cell, with at most one binding and no default left out. Whoever wrote
   * them, the id is then safe as a file name.
   *
   * @throws IllegalArgumentException with the end of a sentence whose subject is the cell
   */
  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public static Cell read(JsonNode axes) {
    List<String> bindings =
        axes.propertyStream()
            .map(Map.Entry::getKey)
            .filter(key -> Axis.ofKey(key) == Axis.BINDING)
            .toList();
    if (bindings.size() > 1 || !bindings.stream().allMatch(STORED_WORD.asMatchPredicate())) {
      throw new IllegalArgumentException(
          "has several bindings, or an invalid one, among its 'axes'.");
    }
    String binding = bindings.isEmpty() ? ABSENT : bindings.get(0);
    Map<Axis, String> values = new EnumMap<>(Axis.class);
    for (Axis axis : Axis.values()) {
      String key = axis.key(binding);
      JsonNode value = axes.path(key);
      if (value.isTextual() && STORED_WORD.matcher(value.asText()).matches()) {
        values.put(axis, value.asText());
      } else if (value.isMissingNode()
          && (key.equals(ABSENT) || ABSENT.equals(axis.defaultValue()))) {
        values.put(axis, ABSENT);
      } else {
        throw new IllegalArgumentException("has no valid 'axes." + key + "'.");
      }
    }
    return new Cell(binding, values);
  }

  public String get(Axis axis) {
    return Objects.requireNonNull(values.get(axis));
  }

  /** The value under a key of a file, which is {@link #ABSENT} for another binding's key. */
  public String get(String key) {
    Axis axis = Axis.ofKey(key);
    return axis == Axis.BINDING && !key.equals(binding) ? ABSENT : get(axis);
  }

  public Cell with(Axis axis, String value) {
    Map<Axis, String> changed = new EnumMap<>(values);
    changed.put(axis, value);
    return new Cell(binding, changed);
  }

  /** The values by the keys that files use, in the order of the axes. */
  public Map<String, String> byKey() {
    Map<String, String> byKey = new LinkedHashMap<>();
    values.forEach((axis, value) -> byKey.put(axis.key(binding), value));
    byKey.values().removeIf(ABSENT::equals);
    return byKey;
  }

  public String cuda() {
    return get(Axis.CUDA);
  }

  /** A release of the binding, or the name of the local jars that stand in for one. */
  public String version() {
    return get(Axis.BINDING);
  }

  /** Whether it names no release to put in the place of the program's own. */
  public boolean isAsBuilt() {
    return binding.equals(ABSENT) || version().equals(AS_BUILT);
  }

  public Optional<String> cudnn() {
    return Optional.of(get(Axis.CUDNN)).filter(value -> !value.equals(ABSENT));
  }

  public String workload() {
    return get(Axis.WORKLOAD);
  }

  public String java() {
    return get(Axis.JAVA);
  }

  public String base() {
    return get(Axis.BASE);
  }

  public String fault() {
    return get(Axis.FAULT);
  }

  /** The same on every machine and in every release, and safe as a file name. */
  public String id() {
    return values.keySet().stream()
        .map(axis -> axis.inId(this))
        .filter(part -> !part.isEmpty())
        .collect(Collectors.joining("_"));
  }

  /** A tree and not a map, because stored files sort the keys of maps. */
  @JsonValue
  ObjectNode json() {
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    byKey().forEach(json::put);
    return json;
  }
}
