package org.envmatrix.report.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.envmatrix.matrix.Cell;
import org.envmatrix.results.Results;
import org.envmatrix.storage.Sha256;
import org.envmatrix.verdict.CellResult;
import org.envmatrix.verdict.Host;

/** Names the logs. Where several hosts ran a cell, each of its logs has its host in its name. */
public final class LogFiles {
  public static final String FOLDER = "logs";

  private final Map<Cell, List<CellResult>> byCell;

  public LogFiles(List<CellResult> results) {
    byCell = Results.byCell(results);
  }

  /** Relative to the output folder, and safe in a link. An empty log has no file. */
  public String path(CellResult result) {
    return FOLDER + "/" + stem(result) + ".log";
  }

  /** No other of these results has the same. */
  public String stem(CellResult result) {
    boolean repeated = byCell.getOrDefault(result.axes(), List.of()).size() > 1;
    return result.id() + (repeated ? "." + name(result.host()) : "");
  }

  private static String name(Host host) {
    String readable =
        Objects.toString(host.pool(), Objects.toString(host.gpu(), "no GPU"))
            .toLowerCase(Locale.ROOT)
            .replaceAll("[^a-z0-9]+", "-");
    String all = String.join("\n", host.engine(), host.gpu(), host.driver(), host.pool());
    return readable.substring(0, Math.min(readable.length(), 24))
        + "-"
        + Sha256.of(all.getBytes(UTF_8)).substring(0, 8);
  }
}
