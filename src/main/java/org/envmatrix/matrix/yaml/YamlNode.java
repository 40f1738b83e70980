package org.envmatrix.matrix.yaml;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.envmatrix.InputException;
import org.envmatrix.Nearest;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/**
 * A part of a YAML file, read as the shape that the caller needs. Any other shape is an error with
 * its line.
 *
 * @param name what a message calls this part
 * @param line of its key, or of itself if it is an item of a list
 */
public record YamlNode(Path file, String name, Node node, int line) {

  public InputException error(String problem) {
    return YamlFile.error(file, line, problem);
  }

  /** The value as it was typed: 12.10 is not a number. */
  public String text() {
    if (!(node instanceof ScalarNode scalar)) {
      throw error(name + " takes one value here, not a " + shape() + ".");
    }
    if (scalar.getValue().isEmpty()) {
      throw error(name + " has no value.");
    }
    return scalar.getValue();
  }

  /** Any one value, the empty one included, that can be handed to a program. */
  public String anyText() {
    String text = node instanceof ScalarNode scalar ? scalar.getValue() : text();
    if (text.indexOf('\0') >= 0) {
      throw error(name + " cannot hold a NUL character.");
    }
    return text;
  }

  public boolean isMapping() {
    return node instanceof MappingNode;
  }

  /** The text, which has to be one of these words. */
  public String oneOf(String kind, List<String> valid) {
    String text = text();
    if (!valid.contains(text)) {
      throw error(
          "unknown "
              + kind
              + " "
              + YamlMistakes.quote(text)
              + ". "
              + YamlMistakes.inValue(text).map(slip -> slip + " ").orElse("")
              + Nearest.hint(text, valid));
    }
    return text;
  }

  /** A single value stands for a list of one, and no value for an empty list. */
  public List<YamlNode> items() {
    if (node instanceof SequenceNode list) {
      return list.getValue().stream()
          .map(item -> new YamlNode(file, "an entry of " + name, item, lineOf(item)))
          .toList();
    }
    return node.getTag().equals(Tag.NULL) ? List.of() : List.of(this);
  }

  /** A mapping with any keys, in the file's order. */
  public Map<String, YamlNode> entries() {
    Map<String, YamlNode> entries = new LinkedHashMap<>();
    if (node.getTag().equals(Tag.NULL)) {
      return entries;
    }
    if (!(node instanceof MappingNode mapping)) {
      String found =
          node instanceof ScalarNode scalar
              ? YamlMistakes.quote(scalar.getValue())
                  + "."
                  + YamlMistakes.in(scalar.getValue()).map(s -> " " + s).orElse("")
              : "a list.";
      throw error(name + " takes 'key: value' pairs, not " + found);
    }
    for (NodeTuple pair : mapping.getValue()) {
      var key = new YamlNode(file, "a key", pair.getKeyNode(), lineOf(pair.getKeyNode()));
      if (key.node.getTag().equals(Tag.MERGE)) {
        throw key.error("merge keys ('<<') are not supported. Write the pairs out.");
      }
      String quoted = YamlMistakes.quote(key.text());
      YamlNode earlier =
          entries.put(key.text(), new YamlNode(file, quoted, pair.getValueNode(), key.line));
      if (earlier != null) {
        throw key.error(quoted + " is given twice; the first is on line " + earlier.line + ".");
      }
    }
    return entries;
  }

  /**
   * A mapping with known keys.
   *
   * @param misplaced keys of the level above or below, which point to wrong indentation
   */
  public YamlFields fields(List<String> keys, List<String> misplaced) {
    Map<String, YamlNode> fields = entries();
    fields.forEach(
        (key, value) -> {
          if (misplaced.contains(key) && !keys.contains(key)) {
            throw value.error(
                "%s does not belong directly in %s, which takes %s. Check its indentation."
                    .formatted(value.name, name, String.join(", ", keys)));
          }
          if (!keys.contains(key)) {
            throw value.error(
                "unknown key " + value.name + " in " + name + ". " + keyHint(key, keys));
          }
        });
    return new YamlFields(this, fields);
  }

  /** A mapping with known keys, any of which may be left out. */
  public YamlFields fields(String... keys) {
    return fields(List.of(keys), List.of());
  }

  private static String keyHint(String key, List<String> keys) {
    if (key.matches("[0-9][0-9.]*")) {
      return "An entry takes one value for each axis, and a version has points, not commas.";
    }
    return YamlMistakes.in(key).orElseGet(() -> Nearest.hint(key, keys));
  }

  private String shape() {
    return node instanceof SequenceNode ? "list" : "mapping (check the indentation)";
  }

  private static int lineOf(Node node) {
    return node.getStartMark() == null ? YamlFile.NO_LINE : node.getStartMark().getLine() + 1;
  }
}
