package org.envmatrix;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;

/** Reads the lists and tables that ship in envmatrix's jar. */
public final class ResourceLines {
  private ResourceLines() {}

  /** Those of a file that lies beside a class, without comments and blank lines. */
  public static List<String> of(Class<?> owner, String file) {
    try (InputStream in = requireNonNull(owner.getResourceAsStream(file), file)) {
      return new String(in.readAllBytes(), UTF_8)
          .lines()
          .filter(line -> !line.isBlank() && !line.startsWith("#"))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
