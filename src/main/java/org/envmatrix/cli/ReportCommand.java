package org.envmatrix.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.envmatrix.redact.Redaction;
import org.envmatrix.report.folder.EarlierResults;
import org.envmatrix.report.folder.MarkedBlock;
import org.envmatrix.report.folder.OutputFolder;
import org.envmatrix.report.folder.Reports;
import org.envmatrix.report.format.TerminalTable;
import org.envmatrix.results.Merge;
import org.envmatrix.results.Results;
import org.envmatrix.results.ResultsFile;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "report", description = "Merge results from any hosts and draw the tables.")
final class ReportCommand implements Callable<Integer> {
  private final Console console;

  @Parameters(paramLabel = "RESULTS", arity = "1..*", description = "The results.json of each run.")
  List<Path> files = new ArrayList<>();

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Where the page, the tables, the logs and the merged results.json go.")
  @Nullable Path out;

  @Option(
      names = "--update",
      paramLabel = "FILE",
      description = "Rewrite the marked block of this Markdown file with the table.")
  @Nullable Path update;

  @Option(
      names = "--compact",
      paramLabel = "FILE",
      description = "Write the merged results without their logs, small enough to commit.")
  @Nullable Path compact;

  @Option(
      names = "--name",
      paramLabel = "TEXT",
      description = "The title of the tables. Default: that of the largest input.")
  @Nullable String name;

  ReportCommand(Console console) {
    this.console = console;
  }

  /** Every input is read and checked before anything is written. */
  @Override
  public Integer call() throws IOException {
    var merge = new Merge();
    files.forEach(file -> merge.add(file.toString(), ResultsFile.read(file)));
    Results merged = merge.results();
    Results results = name == null ? merged : new Results(name, merged.file(), merged.cells());
    MarkedBlock block = update == null ? null : MarkedBlock.find(update);
    if (compact != null) {
      var earlier = EarlierResults.in(compact);
      earlier.checkMerge(merge);
      earlier.checkLosingLogs();
    }
    if (out != null) {
      OutputFolder.check(out, false);
      EarlierResults.in(out.resolve(ResultsFile.NAME)).checkMerge(merge);
      OutputFolder.create(out);
      Reports.redraw(results, out);
    }
    merge.notes().forEach(console.err()::println);
    if (compact != null) {
      ResultsFile.writeCompact(results.redacted(Redaction.anywhere()), compact);
    }
    if (block != null) {
      block.fill(results);
    }
    console.out().print(TerminalTable.render(results, console.colour(), console.width(), null));
    if (out != null) {
      console
          .err()
          .println("The page is " + out.resolve("index.html") + ", beside the other tables.");
    }
    return Exit.OK;
  }
}
