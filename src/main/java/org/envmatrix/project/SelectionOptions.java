package org.envmatrix.project;

import java.util.ArrayList;
import java.util.List;
import org.envmatrix.project.build.TestSettings;

/** The JVM options that tell the harness which tests of the chosen classes to run. */
final class SelectionOptions {
  private SelectionOptions() {}

  static List<String> of(TestSettings.Selection selection) {
    List<String> options = new ArrayList<>();
    add(options, "groups", ",", selection.tags().included());
    add(options, "excludedGroups", ",", selection.tags().excluded());
    add(options, "engines", ",", selection.engines().included());
    add(options, "excludedEngines", ",", selection.engines().excluded());
    List<String> methods =
        selection.methods().stream().map(filter -> "(?=" + filter.regex() + "$)").toList();
    add(options, "methods", "", methods);
    return options;
  }

  private static void add(List<String> options, String name, String between, List<String> values) {
    if (!values.isEmpty()) {
      options.add("-Denvmatrix." + name + "=" + String.join(between, values));
    }
  }
}
