package org.envmatrix.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.envmatrix.matrix.Cell;
import org.envmatrix.report.folder.Reports;
import org.envmatrix.report.format.ComparisonReport;
import org.envmatrix.results.Comparison;
import org.envmatrix.results.Results;
import org.envmatrix.results.ResultsFile;
import org.envmatrix.results.Substitution;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Holds a run against earlier results, or some of its cells against others. */
final class GateOptions {
  @Option(
      names = "--baseline",
      paramLabel = "RESULTS",
      description = "Exit with 1 if a cell is worse than in this results.json.")
  @Nullable Path baselineFile;

  @Option(
      names = "--compare",
      paramLabel = "AXIS:OLD=NEW",
      description = "Compare the cells with NEW to those with OLD, in the baseline or this run.")
  @Nullable String compare;

  private @Nullable Results baseline;
  private @Nullable Substitution substitution;

  /** Before the run, which may take long. */
  void prepare() {
    substitution = compare == null ? null : Substitution.parse(compare);
    baseline = baselineFile == null ? null : ResultsFile.read(baselineFile);
  }

  boolean isOn() {
    return baselineFile != null || compare != null;
  }

  void checkAxis(List<Cell> cells) {
    if (substitution != null) {
      substitution.checkAxis(cells);
    }
  }

  /** Prints the comparison, writes it into the output folder, and gives the gate's exit status. */
  int judge(Results results, Path out, Console console) throws IOException {
    if (!isOn()) {
      Reports.removeComparison(out);
      return Exit.OK;
    }
    var comparison = Comparison.of(baseline == null ? results : baseline, results, substitution);
    var report = new ComparisonReport(comparison);
    console.out().print("\n" + report.text());
    Reports.writeComparison(report, out);
    return status(comparison);
  }

  static int status(Comparison comparison) {
    return switch (comparison.conclusion()) {
      case NO_REGRESSION -> Exit.OK;
      case REGRESSION -> Exit.BROKEN;
      case LOST_GPU, NOTHING_COMPARED, INCOMPLETE, UNTRIED_RELEASE -> Exit.UNTESTED;
    };
  }
}
