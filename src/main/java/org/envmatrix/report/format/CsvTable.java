package org.envmatrix.report.format;

import com.samskivert.mustache.Mustache;
import java.util.Map;
import org.envmatrix.report.table.Entry;
import org.envmatrix.report.table.Tables;
import org.envmatrix.report.text.Template;

/** One row for each cell on each host, as RFC 4180 has it. */
public final class CsvTable {
  record Row(Entry entry) {
    /** The cell's value on an axis, by the key that files use. */
    Mustache.CustomContext at() {
      return entry.result().axes()::get;
    }

    String libraries() {
      return String.join(" ", entry.result().attempt().loaded());
    }
  }

  private CsvTable() {}

  public static String render(Tables tables) {
    var model = Map.of("rows", tables.entries().stream().map(Row::new).toList());
    return Template.fill("format/matrix.csv", model).replace("\n", "\r\n");
  }
}
