package org.envmatrix.tables;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.envmatrix.cuda.Version;
import org.envmatrix.results.ResultsFile;
import org.envmatrix.verdict.CellResult;
import org.envmatrix.verdict.Status;

/** The combinations that passed on a GPU in the published results. */
public final class RanRows {
  public static final Path FILE = Path.of("src/main/resources/org/envmatrix/compat/ran.tsv");

  private RanRows() {}

  /** Every cell without a fault, in all results*.json in or below docs/table. */
  public static List<CellResult> published() throws IOException {
    List<CellResult> cells = new ArrayList<>();
    try (Stream<Path> files = Files.walk(Path.of("docs/table"))) {
      for (Path file :
          files.filter(f -> f.getFileName().toString().matches("results.*\\.json")).toList()) {
        cells.addAll(ResultsFile.read(file).cells());
      }
    }
    cells.removeIf(CellResult::faulted);
    return cells;
  }

  /** A pass that mapped nothing of the toolkit says nothing about its CUDA. */
  public static String text() throws IOException {
    return published().stream()
        .filter(cell -> cell.verdict().status() == Status.PASS && cell.mappedToolkit())
        .map(CellResult::axes)
        .map(cell -> String.join("\t", cell.binding(), cell.version(), cell.cuda()) + "\n")
        .distinct()
        .sorted(Version.ORDER)
        .collect(
            joining(
                "",
                "# Written by tools/update-tables from docs/table. What passed on a GPU: binding, version, CUDA\n",
                ""));
  }
}
