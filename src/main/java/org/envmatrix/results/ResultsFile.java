package org.envmatrix.results;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.envmatrix.InputException;
import org.envmatrix.storage.AtomicFile;
import org.envmatrix.storage.Json;
import org.envmatrix.verdict.CellResult;

/** Writes and reads results.json. */
public final class ResultsFile {
  public static final String NAME = "results.json";

  private static final Pattern START =
      Pattern.compile(
          "\\{\\s*\"formatVersion\": 1,\\s*\"name\": .*,\\s*\"file\": .*,\\s*\"cells\": \\[");

  private ResultsFile() {}

  public static void write(Results results, Path file) throws IOException {
    Json.write(file, stored(results));
  }

  /** A cell names its matrix file only where that is not the file of the results as a whole. */
  private static Results stored(Results results) {
    List<CellResult> cells =
        results.cells().stream()
            .map(
                cell ->
                    cell.origin().file().equals(results.file())
                        ? cell.withOrigin(cell.origin().inFile(""))
                        : cell)
            .toList();
    return new Results(results.name(), results.file(), cells);
  }

  /**
   * Writes results that are small enough to commit: a line for each cell, without its log and
   * without what only a cache needs.
   */
  public static void writeCompact(Results results, Path file) throws IOException {
    ObjectNode root = Json.MAPPER.valueToTree(stored(results));
    var cells = new StringJoiner(",\n");
    for (JsonNode cell : root.remove("cells")) {
      cells.add(((ObjectNode) cell).remove(List.of("id", "image", "cached", "log")).toString());
    }
    root.putRawValue("cells", new RawValue("[\n" + cells + "\n]"));
    AtomicFile.write(file, root + "\n");
  }

  /** Whether a file holds results. One that begins as envmatrix writes it is not read further. */
  public static boolean isResults(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      if (!START.matcher(new String(in.readNBytes(400), ISO_8859_1)).lookingAt()) {
        read(file);
      }
      return true;
    } catch (IOException | InputException other) {
      return false;
    }
  }

  /** Reads the whole file or none of it. The cells' ids are safe as file names. */
  public static Results read(Path file) {
    return ResultsReader.read(file);
  }
}
