package org.envmatrix.results;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.exc.InvalidFormatException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.envmatrix.InputException;
import org.envmatrix.matrix.Cell;
import org.envmatrix.storage.Json;
import org.envmatrix.verdict.CellResult;
import org.envmatrix.verdict.Origin;
import org.envmatrix.verdict.Status;
import org.envmatrix.verdict.StoredResult;

/** Reads a results file, and says what is wrong with one that cannot be trusted. */
final class ResultsReader {
  private static final Pattern WORD = Pattern.compile("[0-9A-Za-z][0-9A-Za-z._-]{0,159}");

  private ResultsReader() {}

  static Results read(Path file) {
    JsonNode root = parse(file);
    JsonNode version = root.path("formatVersion");
    if (version.isInt() && version.asInt() > Results.FORMAT_VERSION) {
      throw new InputException(
          "%s: has format %s, and this envmatrix reads up to %s. Upgrade envmatrix."
              .formatted(file, version, Results.FORMAT_VERSION));
    }
    if (!version.isInt() || version.asInt() < 1 || !root.path("cells").isArray()) {
      throw new InputException(
          file
              + ": not a results file. Give the "
              + ResultsFile.NAME
              + " that 'envmatrix run' wrote.");
    }
    String matrixFile = root.path("file").asText("");
    List<CellResult> cells = new ArrayList<>();
    Set<List<?>> seen = new HashSet<>();
    for (JsonNode node : root.path("cells")) {
      String where = file + ": cell " + (cells.size() + 1);
      CellResult cell = cell(node, where);
      if (cell.verdict().status() == Status.PASS && !cell.host().hasGpu()) {
        throw new InputException(where + " claims a pass, but names no GPU in 'host.gpu'.");
      } else if (!seen.add(List.of(cell.axes(), cell.host()))) {
        throw new InputException(where + " repeats " + cell.id() + " on the same host.");
      }
      Origin origin = cell.origin();
      cells.add(origin.file().isEmpty() ? cell.withOrigin(origin.inFile(matrixFile)) : cell);
    }
    return new Results(root.path("name").asText(""), matrixFile, cells);
  }

  private static JsonNode parse(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      JsonNode root = Json.MAPPER.readTree(in);
      if (root.isMissingNode()) {
        throw new InputException(file + ": is empty. Copy it again, or run the matrix again.");
      }
      return root;
    } catch (NoSuchFileException e) {
      throw new InputException(file + ": no such file.", e);
    } catch (JsonProcessingException e) {
      String line = e.getLocation() == null ? "" : ":" + e.getLocation().getLineNr();
      String problem =
          e instanceof JsonEOFException || e.getOriginalMessage().contains("end-of-input")
              ? "is cut off. Copy it again, or run the matrix again."
              : "not valid JSON, so it is damaged, cut off or not a results file.";
      throw new InputException(file + line + ": " + problem, e);
    } catch (IOException e) {
      String why =
          Files.isDirectory(file)
              ? "is a folder. Give the " + ResultsFile.NAME + " in it."
              : "cannot be read.";
      throw new InputException(file + ": " + why, e);
    }
  }

  private static CellResult cell(JsonNode node, String where) {
    try {
      Cell.read(node.path("axes"));
    } catch (IllegalArgumentException e) {
      throw new InputException(where + " " + e.getMessage(), e);
    }
    if (!node.path("status").isTextual() || !node.path("host").path("engine").isTextual()) {
      throw new InputException(where + " lacks 'status' or 'host.engine'.");
    }
    try {
      return Json.MAPPER.treeToValue(node, StoredResult.class).result();
    } catch (JsonProcessingException e) {
      String problem =
          e instanceof InvalidFormatException bad
                  && WORD.matcher(String.valueOf(bad.getValue())).matches()
              ? " has the unknown value '" + bad.getValue() + "'. A newer envmatrix may know it."
              : " is damaged: a field has the wrong type.";
      throw new InputException(where + problem, e);
    }
  }
}
