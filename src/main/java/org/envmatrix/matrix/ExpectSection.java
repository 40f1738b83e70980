package org.envmatrix.matrix;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.envmatrix.matrix.yaml.YamlFields;
import org.envmatrix.matrix.yaml.YamlNode;

/** Reads {@code expect:}. An entry that repeats an earlier one counts once. */
final class ExpectSection {
  private ExpectSection() {}

  static List<Expectation> read(
      List<YamlNode> entries, List<Cell> cells, AxisValues values, Vocabulary vocabulary) {
    List<Expectation> expectations = new ArrayList<>();
    List<Selector> selectors = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    for (YamlNode entry : entries) {
      Expectation expected = expectation(entry, values, vocabulary);
      if (seen.add(expected.pattern() + expected.status() + " " + expected.cause())) {
        List<Map<String, String>> patterns = values.forEachMember(expected.pattern());
        for (Map<String, String> pattern : patterns) {
          expectations.add(
              new Expectation(pattern, expected.status(), expected.cause(), expected.line()));
        }
        selectors.add(new Selector(patterns, entry));
      }
    }
    Selector.select(selectors, cells);
    return List.copyOf(expectations);
  }

  private static Expectation expectation(YamlNode entry, AxisValues values, Vocabulary vocabulary) {
    List<String> keys =
        Stream.concat(vocabulary.axisKeys().stream(), Stream.of("status", "cause")).toList();
    YamlFields fields = entry.fields(keys, MatrixFile.SECTIONS);
    fields.require(
        fields.has("status"),
        "status",
        "%s needs 'status': one of %s."
            .formatted(entry.name(), String.join(", ", vocabulary.statuses())));
    String status = fields.find("status").orElseThrow().oneOf("status", vocabulary.statuses());
    fields.require(
        !fields.has("cause") || status.equals("fail"),
        "cause",
        "only 'status: fail' has a cause. Remove it, or expect a failure.");
    String cause =
        fields.find("cause").map(node -> node.oneOf("cause", vocabulary.causes())).orElse(null);
    return new Expectation(values.pattern(fields), status, cause, entry.line());
  }
}
