package org.envmatrix.cuda;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import org.envmatrix.Records;

/** Reads a file of tab-separated facts that lies beside a class. */
public final class Table {
  private Table() {}

  /**
   * Each row as a record, whose components are the columns: text, or a list of texts with commas
   * between them. A dash is an empty field, and so is one that is left out at the end.
   */
  public static <T extends Record> List<T> read(Class<?> owner, String file, Class<T> type) {
    return rows(owner, file).stream()
        .map(List::iterator)
        .map(
            fields ->
                Records.make(
                    type,
                    column -> value(fields.hasNext() ? fields.next() : "-", column.getType())))
        .toList();
  }

  static List<List<String>> rows(Class<?> owner, String file) {
    try (InputStream in = requireNonNull(owner.getResourceAsStream(file), file)) {
      return new String(in.readAllBytes(), UTF_8)
          .lines()
          .filter(line -> !line.startsWith("#"))
          .map(line -> List.of(line.split("\t")))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Object value(String field, Class<?> type) {
    if (type == List.class) {
      return field.equals("-") ? List.of() : List.of(field.split(","));
    }
    return field.equals("-") ? "" : field;
  }
}
