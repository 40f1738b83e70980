package org.envmatrix.matrix.yaml;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.envmatrix.InputException;
import org.jspecify.annotations.Nullable;

/** The values of a YAML mapping by key. A list or mapping that is left out is an empty one. */
public record YamlFields(YamlNode owner, Map<String, YamlNode> byKey) {
  public Optional<YamlNode> find(String key) {
    return Optional.ofNullable(byKey.get(key));
  }

  public boolean has(String key) {
    return byKey.containsKey(key);
  }

  public @Nullable String text(String key) {
    return find(key).map(YamlNode::text).orElse(null);
  }

  public boolean flag(String key, boolean otherwise) {
    return find(key).map(YamlFields::flag).orElse(otherwise);
  }

  /** Takes the other spellings that YAML has had, such as False and no. */
  private static boolean flag(YamlNode node) {
    return switch (node.text().toLowerCase(Locale.ROOT)) {
      case "true", "yes", "on" -> true;
      case "false", "no", "off" -> false;
      default -> throw node.error(node.name() + " takes true or false.");
    };
  }

  public List<YamlNode> items(String key) {
    return find(key).map(YamlNode::items).orElse(List.of());
  }

  public List<String> texts(String key) {
    return items(key).stream().map(YamlNode::anyText).toList();
  }

  /** A mapping whose values are all read in one way, in the file's order. */
  public <T> Map<String, T> map(String key, Function<YamlNode, T> reader) {
    Map<String, T> values = new LinkedHashMap<>();
    find(key)
        .map(YamlNode::entries)
        .orElse(Map.of())
        .forEach((name, node) -> values.put(name, reader.apply(node)));
    return values;
  }

  /** Reports a problem at the key's line, or at the mapping's if the key is left out. */
  public InputException error(String key, String problem) {
    return find(key).orElse(owner).error(problem);
  }

  public void require(boolean valid, String key, String problem) {
    if (!valid) {
      throw error(key, problem);
    }
  }
}
