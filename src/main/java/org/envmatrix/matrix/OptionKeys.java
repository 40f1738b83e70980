package org.envmatrix.matrix;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.envmatrix.matrix.yaml.YamlFields;
import org.envmatrix.matrix.yaml.YamlNode;
import org.jspecify.annotations.Nullable;

/** Reads the keys of a workload's entry that say how its program is run. */
public final class OptionKeys {
  static final List<String> KEYS =
      List.of("libraries", "args", "jvmArgs", "env", "kernels", "timeout", "memory", "tmp");

  private static final Pattern TIME = Pattern.compile("([1-9][0-9]{0,6}) ?(ms|s|m|min|h)");
  private static final Pattern SIZE =
      Pattern.compile("([0-9]{1,6}(?:\\.[0-9]{1,3})?) ?([mgtMGT])i?[bB]?");

  private OptionKeys() {}

  static UserProgram.Options read(YamlFields fields, Vocabulary vocabulary) {
    List<String> libraries =
        fields.items("libraries").stream()
            .map(item -> item.oneOf("library", vocabulary.libraries()))
            .distinct()
            .toList();
    return new UserProgram.Options(
        fields.has("libraries") ? libraries : null,
        fields.texts("args"),
        fields.items("jvmArgs").stream().map(OptionKeys::jvmOption).toList(),
        environment(fields),
        fields.flag("kernels", true),
        limits(fields.byKey()));
  }

  /** Reads the keys timeout, memory and tmp. */
  public static OwnLimits limits(Map<String, YamlNode> fields) {
    return new OwnLimits(
        millis(fields.get("timeout")),
        bytes(fields.get("memory"), 64),
        bytes(fields.get("tmp"), 1));
  }

  private static String jvmOption(YamlNode node) {
    String option = node.anyText();
    if (option.matches("-cp|-classpath|--class-path(=.*)?|-jar")) {
      throw node.error("give the class path as 'classpath', not among 'jvmArgs'.");
    } else if (option.matches("-[^D]\\S* +-.*")) {
      throw node.error("'jvmArgs' takes one option in each entry, such as [-Xmx1g, -ea].");
    }
    return option;
  }

  private static Map<String, String> environment(YamlFields fields) {
    fields
        .map("env", node -> node)
        .forEach(
            (name, value) -> {
              if (!name.matches("[A-Za-z_]\\w*")) {
                throw value.error(value.name() + " is no name of a variable. Write NAME: value.");
              }
            });
    return fields.map("env", YamlNode::anyText);
  }

  private static @Nullable Long millis(@Nullable YamlNode node) {
    if (node == null) {
      return null;
    }
    Matcher time = TIME.matcher(node.text());
    if (!time.matches()) {
      throw node.error("'timeout' takes a whole number and a unit, such as 90s, 5m or 1h.");
    }
    TimeUnit unit =
        switch (time.group(2)) {
          case "ms" -> TimeUnit.MILLISECONDS;
          case "s" -> TimeUnit.SECONDS;
          case "h" -> TimeUnit.HOURS;
          default -> TimeUnit.MINUTES;
        };
    return unit.toMillis(Long.parseLong(time.group(1)));
  }

  /** Every unit is a power of 1024, as for Docker and for Java's -Xmx. */
  private static @Nullable Long bytes(@Nullable YamlNode node, long leastMebibytes) {
    if (node == null) {
      return null;
    }
    Matcher size = SIZE.matcher(node.text());
    if (!size.matches()) {
      throw node.error(node.name() + " takes a number and a unit, such as 512m or 16g.");
    }
    int power = 2 + "mgt".indexOf(size.group(2).toLowerCase(Locale.ROOT));
    long bytes = (long) (Double.parseDouble(size.group(1)) * Math.pow(1024, power));
    if (bytes < leastMebibytes << 20) {
      throw node.error("%s must be at least %dm.".formatted(node.name(), leastMebibytes));
    }
    return bytes;
  }
}
