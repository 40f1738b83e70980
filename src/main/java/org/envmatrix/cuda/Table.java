package org.envmatrix.cuda;

import java.util.List;
import org.envmatrix.Records;
import org.envmatrix.ResourceLines;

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
    return ResourceLines.of(owner, file).stream().map(line -> List.of(line.split("\t"))).toList();
  }

  private static Object value(String field, Class<?> type) {
    if (type == List.class) {
      return field.equals("-") ? List.of() : List.of(field.split(","));
    }
    return field.equals("-") ? "" : field;
  }
}
