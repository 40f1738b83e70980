package org.envmatrix.project.gradle;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;

/** Reads files such as gradle.properties. */
final class PropertyFiles {
  private PropertyFiles() {}

  /** Empty for a file that is absent, and cut short where one is malformed. */
  static Properties read(Path file) throws IOException {
    var properties = new Properties();
    if (!Files.isRegularFile(file)) {
      return properties;
    }
    try (InputStream in = Files.newInputStream(file)) {
      properties.load(in);
      return properties;
    } catch (IllegalArgumentException malformed) {
      return properties;
    }
  }
}
