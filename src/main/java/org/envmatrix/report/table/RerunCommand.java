package org.envmatrix.report.table;

import java.util.regex.Pattern;
import org.envmatrix.ShellWords;
import org.envmatrix.matrix.Axis;
import org.envmatrix.matrix.Cell;
import org.envmatrix.report.text.PlainText;
import org.jspecify.annotations.Nullable;

/** The command that runs one cell again. */
public final class RerunCommand {
  private static final Pattern UNSEEN = Pattern.compile("[\\p{Cc}\\p{Cf}]");

  private RerunCommand() {}

  /**
   * @param runCommand runs the whole matrix, is quoted for a shell, and has no {@code --only} or
   *     {@code --rerun}; null for readers on any machine, who get the cell's own matrix file
   */
  public static String of(Entry entry, @Nullable String runCommand) {
    String run = runCommand == null ? fromFile(entry.result().origin().file()) : runCommand;
    var command = new StringBuilder(UNSEEN.matcher(run).replaceAll("?")).append(" --rerun");
    Cell cell = entry.result().axes();
    for (Axis axis : Axis.values()) {
      String value = cell.get(axis);
      boolean telling =
          axis == Axis.WORKLOAD
              || entry.grid().axes().values(axis).size() > 1
              || !value.equals(axis.defaultValue());
      if (telling && !value.equals(Cell.ABSENT)) {
        String filter = axis.key(cell.binding()) + "=" + PlainText.line(value);
        command.append(" --only ").append(ShellWords.quote(filter));
      }
    }
    return command.toString();
  }

  private static String fromFile(String name) {
    String file = PlainText.line(name);
    String path = file.isEmpty() ? "matrix.yaml" : file.startsWith("-") ? "./" + file : file;
    return "envmatrix run " + ShellWords.quote(path);
  }
}
