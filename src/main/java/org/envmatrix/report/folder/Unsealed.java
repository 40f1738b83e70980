package org.envmatrix.report.folder;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.io.function.Uncheck;
import org.envmatrix.InputException;
import org.envmatrix.report.format.CsvTable;
import org.envmatrix.report.table.LogFiles;
import org.envmatrix.report.table.Tables;
import org.envmatrix.report.text.Template;
import org.envmatrix.results.Results;
import org.envmatrix.results.ResultsFile;
import org.envmatrix.verdict.CellResult;

/**
 * Knows envmatrix's files that have no {@link Seal}, which are the logs and the tables of earlier
 * releases. A file has been edited or copied if it is newer than the folder's results, or is a log
 * with another date than theirs.
 */
record Unsealed(Path folder) {
  /** The time that copying a folder may take, since that gives each file a new date. */
  private static final long COPYING_MILLIS = 60_000;

  /** Whether an earlier release wrote this text, and nobody has edited it. */
  boolean isOurs(OutputFile table, String text) {
    Path file = table.in(folder);
    if (!hasOurWording(file, text)) {
      return false;
    } else if (table == OutputFile.CSV) {
      return !isNewer(file, 0) || agreesWithResults(text);
    }
    // The list of cells came with the seals, so a table beside it has lost its own. A comparison
    // may be left from an earlier run.
    boolean lostSeal =
        table != OutputFile.COMPARISON && Files.exists(OutputFile.CELL_LIST.in(folder));
    return !lostSeal && !(Files.exists(resultsFile()) && isNewer(file, COPYING_MILLIS));
  }

  /** The logs of the folder's results that no longer say what those results hold. */
  List<Path> editedLogs() throws IOException {
    List<Path> touched;
    try (var files = Files.list(folder.resolve(LogFiles.FOLDER))) {
      long written = resultsFile().toFile().lastModified();
      touched =
          files
              .filter(file -> Files.isRegularFile(file) && file.toFile().lastModified() != written)
              .sorted()
              .toList();
    }
    List<CellResult> cells = touched.isEmpty() ? List.of() : results().cells();
    var names = new LogFiles(cells);
    Map<Path, String> logs = new HashMap<>();
    cells.forEach(cell -> logs.put(folder.resolve(names.path(cell)), cell.log()));
    List<Path> edited = new ArrayList<>();
    for (Path file : touched) {
      String log = logs.get(file);
      if (log != null
          && !log.isEmpty()
          && !bytes(log).equals(Files.readString(file, ISO_8859_1).replace("\r", ""))) {
        edited.add(file);
      }
    }
    return edited;
  }

  /** They have no cells if they cannot be read. */
  Results results() {
    try {
      return ResultsFile.read(resultsFile());
    } catch (InputException unreadable) {
      return new Results("", "", List.of());
    }
  }

  /** Columns are only ever added at the end, so each old row begins one of today's. */
  private boolean agreesWithResults(String csv) {
    List<String> old = csv.lines().toList();
    List<String> today = List.of(bytes(CsvTable.render(new Tables(results()))).split("\n"));
    return old.size() == today.size()
        && IntStream.range(0, old.size())
            .allMatch(i -> (today.get(i) + ",").startsWith(old.get(i) + ","));
  }

  private static boolean hasOurWording(Path file, String text) {
    var wordings = new Properties();
    Uncheck.run(
        () -> wordings.load(new StringReader(Template.resource("folder/unsealed.properties"))));
    String wording = wordings.getProperty(String.valueOf(file.getFileName()));
    return wording != null && Pattern.compile(wording, Pattern.DOTALL).matcher(text).lookingAt();
  }

  private boolean isNewer(Path file, long byMillis) {
    return file.toFile().lastModified() > resultsFile().toFile().lastModified() + byMillis;
  }

  private Path resultsFile() {
    return folder.resolve(ResultsFile.NAME);
  }

  /** One character for each byte of the text in a file, with no carriage returns. */
  private static String bytes(String text) {
    return new String(text.replace("\r", "").getBytes(UTF_8), ISO_8859_1);
  }
}
