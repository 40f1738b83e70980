package org.envmatrix.cli;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.envmatrix.matrix.Cell;
import org.envmatrix.matrix.Matrix;
import org.envmatrix.report.text.PlainText;
import org.envmatrix.storage.Json;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "plan", description = "List the cells, with no network and no engine.")
final class PlanCommand implements Callable<Integer> {
  private record Planned(String id, Cell axes) {}

  private final Console console;

  @Mixin MatrixOptions input;

  @Option(names = "--json", description = "Print JSON.")
  boolean json;

  PlanCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() throws IOException {
    Matrix matrix = input.matrix(console, false);
    List<Cell> cells = matrix.cells();
    if (json) {
      List<Planned> planned = cells.stream().map(cell -> new Planned(cell.id(), cell)).toList();
      Json.print(Map.of("cells", planned), console.out());
    } else {
      console.out().print(table(matrix));
      console.err().println(PlainText.count(cells.size(), "cell"));
    }
    return Exit.OK;
  }

  private static String table(Matrix matrix) {
    List<Cell> cells = matrix.cells();
    var rows = Stream.generate(StringBuilder::new).limit(cells.size() + 1L).toList();
    for (String key : matrix.axisKeys()) {
      List<String> column = new ArrayList<>(List.of(key));
      cells.forEach(cell -> column.add(cell.get(key).equals(Cell.ABSENT) ? "-" : cell.get(key)));
      int width = column.stream().mapToInt(String::length).max().orElse(0) + 2;
      for (int i = 0; i < column.size(); i++) {
        rows.get(i).append(column.get(i)).append(" ".repeat(width - column.get(i).length()));
      }
    }
    return rows.stream().map(row -> row.toString().strip() + "\n").collect(Collectors.joining());
  }
}
