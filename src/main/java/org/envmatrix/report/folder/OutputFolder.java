package org.envmatrix.report.folder;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.envmatrix.InputException;
import org.envmatrix.IoFailures;
import org.envmatrix.report.table.LogFiles;
import org.envmatrix.results.ResultsFile;

/**
 * Checks, before any work, that filling a folder would destroy no file of the user's. {@link
 * EarlierResults} does the same for the results in it. Each refusal is an {@link InputException}.
 */
public final class OutputFolder {
  private OutputFolder() {}

  /** Refuses a folder in which some table would replace a file that envmatrix did not write. */
  public static void check(Path folder, boolean withComparison) throws IOException {
    if (folder.toString().isBlank()) {
      throw new InputException("--out is empty. Name a folder; the current one is '.'.");
    }
    List<String> foreign = new ArrayList<>();
    for (OutputFile file : OutputFile.values()) {
      if ((withComparison || file != OutputFile.COMPARISON) && !file.isReplaceable(folder)) {
        foreign.add(file.in(folder).toString());
      }
    }
    Path results = folder.resolve(ResultsFile.NAME);
    if (Files.exists(results, LinkOption.NOFOLLOW_LINKS)
        && (Files.isSymbolicLink(results) || !ResultsFile.isResults(results))) {
      foreign.add(results.toString());
    }
    Path logs = folder.resolve(LogFiles.FOLDER);
    if (Files.isDirectory(logs)) {
      new Unsealed(folder).editedLogs().forEach(log -> foreign.add(log.toString()));
    } else if (Files.exists(logs, LinkOption.NOFOLLOW_LINKS)) {
      foreign.add(logs.toString());
    }
    if (!foreign.isEmpty()) {
      throw notOurs(String.join(", ", foreign));
    }
  }

  /**
   * Refuses to go on if a matrix file that envmatrix wrote with a {@link Seal} has been edited.
   * Release 0.1.0 sealed nothing, but wrote the results after the matrix file.
   */
  public static void checkMatrixFile(Path file, String start) throws IOException {
    long results = file.resolveSibling(ResultsFile.NAME).toFile().lastModified();
    boolean untouched = file.toFile().lastModified() <= results;
    if (!Seal.isReplaceable(file, text -> untouched && text.startsWith(start))) {
      throw notOurs(file.toString());
    }
  }

  /** Before a run, so that no one waits for results that cannot be written. */
  public static void create(Path folder) {
    try {
      Files.createDirectories(folder);
    } catch (IOException e) {
      throw new InputException("--out: " + IoFailures.describe(e), e);
    }
    if (!Files.isWritable(folder)) {
      throw new InputException("--out: " + folder + ": permission denied");
    }
  }

  private static InputException notOurs(String files) {
    return new InputException(
        "--out would replace what envmatrix did not write, or what has been edited since: "
            + files
            + ". Choose another folder, or move that away.");
  }
}
