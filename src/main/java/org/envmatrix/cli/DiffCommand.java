package org.envmatrix.cli;

import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.envmatrix.redact.Redaction;
import org.envmatrix.report.format.ComparisonReport;
import org.envmatrix.results.Comparison;
import org.envmatrix.results.Results;
import org.envmatrix.results.ResultsFile;
import org.envmatrix.results.Substitution;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "diff", description = "List what changed between two results files.")
final class DiffCommand implements Callable<Integer> {
  private final Console console;

  @Parameters(index = "0", paramLabel = "OLD", description = "The baseline's results.json.")
  Path before;

  @Parameters(index = "1", paramLabel = "NEW", description = "The results.json to judge.")
  Path after;

  @Option(
      names = "--compare",
      paramLabel = "AXIS:OLD=NEW",
      description = "Compare one value of an axis with another, such as jcuda:12.6.0=candidate.")
  @Nullable String compare;

  @Option(names = "--markdown", description = "Print Markdown, for a pull request.")
  boolean markdown;

  DiffCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() {
    Substitution substitution = compare == null ? null : Substitution.parse(compare);
    Results baseline = ResultsFile.read(before);
    Results results = ResultsFile.read(after);
    if (substitution != null) {
      substitution.checkAxis(Results.byCell(results.cells()).keySet());
    }
    var comparison = Comparison.of(baseline, results, substitution);
    var report = new ComparisonReport(comparison);
    console.out().print(markdown ? report.markdown(Redaction.anywhere()) : report.text());
    return GateOptions.status(comparison);
  }
}
