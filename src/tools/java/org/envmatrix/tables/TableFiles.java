package org.envmatrix.tables;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.zip.GZIPOutputStream;
import org.envmatrix.binding.release.ApiTable;

/** The tables of releases in a checkout. */
final class TableFiles {
  static final Path FOLDER = Path.of("src/main/resources/org/envmatrix/binding/release");

  private TableFiles() {}

  /** Takes the names in each class or package. */
  static void write(ApiTable table, Map<String, Set<String>> rows) throws IOException {
    try (var out = new GZIPOutputStream(Files.newOutputStream(FOLDER.resolve(table.fileName())))) {
      for (var row : rows.entrySet()) {
        out.write((row.getKey() + "\t" + String.join("\t", row.getValue()) + "\n").getBytes(UTF_8));
      }
    }
  }
}
