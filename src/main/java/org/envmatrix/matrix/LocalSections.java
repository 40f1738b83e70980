package org.envmatrix.matrix;

import java.util.List;
import java.util.Map;
import org.envmatrix.matrix.yaml.YamlFields;
import org.envmatrix.matrix.yaml.YamlNode;

/** Reads {@code workloads:} and {@code bindings:}, which name the user's own files. */
final class LocalSections {

  private LocalSections() {}

  static Map<String, WorkloadEntry> workloads(YamlFields file, Vocabulary vocabulary) {
    file.find("workloads").ifPresent(section -> checkNames(section, WorkloadEntry.KEYS));
    return file.map("workloads", entry -> WorkloadEntry.read(entry, vocabulary));
  }

  static Map<String, LocalFiles> bindings(YamlFields file) {
    file.find("bindings").ifPresent(section -> checkNames(section, List.of("jars")));
    return file.map("bindings", LocalSections::jars);
  }

  private static LocalFiles jars(YamlNode entry) {
    if (entry.entries().containsKey("artifacts")) {
      throw entry.error(
          entry.name()
              + " is a recipe, which goes into a file of its own in a folder images/ beside this file. Here 'bindings' names your own jars.");
    }
    var jars = new LocalFiles(entry.fields("jars"), "jars");
    if (jars.isEmpty()) {
      throw entry.error(entry.name() + " needs 'jars': the binding's jars and their natives.");
    }
    return jars;
  }

  private static void checkNames(YamlNode section, List<String> innerKeys) {
    Map<String, YamlNode> entries = section.entries();
    entries.forEach(
        (name, entry) -> {
          if (!AxisValues.isFileName(name) || !Character.isLetter(name.charAt(0))) {
            throw entry.error(
                entry.name()
                    + " cannot be a name. A name starts with a letter, and has "
                    + AxisValues.NAME_RULE);
          } else if (innerKeys.contains(name) && !entry.isMapping()) {
            throw entry.error(
                "%s belongs under a name of your choice, not directly in %s. Check its indentation."
                    .formatted(entry.name(), section.name()));
          }
        });
  }
}
