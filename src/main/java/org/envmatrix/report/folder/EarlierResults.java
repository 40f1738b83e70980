package org.envmatrix.report.folder;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.envmatrix.InputException;
import org.envmatrix.matrix.Cell;
import org.envmatrix.report.text.PlainText;
import org.envmatrix.results.Merge;
import org.envmatrix.results.Results;
import org.envmatrix.results.ResultsFile;
import org.envmatrix.verdict.CellResult;
import org.jspecify.annotations.Nullable;

/** The verdicts in a file that is about to be replaced. Each check refuses to lose some of them. */
public record EarlierResults(Path file, List<CellResult> verdicts) {
  /** The default output folder, which always describes the latest run. */
  public static final String LATEST_RUN = "envmatrix-out";

  public static EarlierResults in(Path file) {
    List<CellResult> cells = Files.exists(file) ? ResultsFile.read(file).cells() : List.of();
    return new EarlierResults(
        file, cells.stream().filter(cell -> cell.verdict().status().tested()).toList());
  }

  /** Those that a run into this folder would replace, which must not be its own baseline. */
  public static EarlierResults beforeRun(Path folder, @Nullable Path baseline) throws IOException {
    Path file = folder.resolve(ResultsFile.NAME);
    if (baseline != null && Files.exists(file) && Files.isSameFile(file, baseline)) {
      throw new InputException(
          "--out would replace the baseline %s. Choose another folder, or copy the baseline away."
              .formatted(baseline));
    }
    return folder.normalize().endsWith(LATEST_RUN) ? new EarlierResults(file, List.of()) : in(file);
  }

  /** A run replaces an earlier run of its matrix file, and any other results for its own cells. */
  public void checkRun(String matrixFile, Collection<Cell> cells, boolean mayUseGpu) {
    Set<Cell> own = new HashSet<>(cells);
    refuse(
        old -> !old.origin().file().equals(matrixFile) && !own.contains(old.axes()),
        "of another matrix file. Choose another folder, or remove the file");
    refuse(
        old -> old.host().hasGpu() && !mayUseGpu,
        "from a GPU, which this run does not use. Choose another folder, or remove the file");
  }

  /** Many matrix files have the same name. One that shares no cell with these is another. */
  public void checkWholeMatrix(Collection<Cell> cells) {
    Set<Cell> own = new HashSet<>(cells);
    if (verdicts.stream().noneMatch(old -> own.contains(old.axes()))) {
      refuse(old -> true, "that this matrix lacks. Choose another folder, or remove the file");
    }
  }

  /** Compact results hold no logs, so they do not replace any. */
  public void checkLosingLogs() {
    refuse(old -> !old.log().isEmpty(), "with logs, which --compact drops. Write elsewhere");
  }

  /** Which GPUs a run has is known only once it has run. */
  public void checkGpus(Results results) {
    Set<String> gpus = new HashSet<>();
    results.cells().forEach(cell -> gpus.add(String.valueOf(cell.host().gpu())));
    refuse(
        old -> old.host().hasGpu() && !gpus.contains(old.host().gpu()),
        "from a GPU that this run did not have, so nothing was written. Run again with another"
            + " --out, which reuses these verdicts");
  }

  /** Merged results replace only those that would have given way to them in the merge. */
  public void checkMerge(Merge merge) {
    refuse(
        old -> !merge.supersedes(old),
        "that the given files lack. Give that file as well to keep them, or write elsewhere");
  }

  private void refuse(Predicate<CellResult> lost, String why) {
    long count = verdicts.stream().filter(lost).count();
    if (count > 0) {
      throw new InputException(
          file + " holds " + PlainText.count(count, "result") + " " + why + ".");
    }
  }
}
