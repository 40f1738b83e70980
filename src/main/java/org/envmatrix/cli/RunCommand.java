package org.envmatrix.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.envmatrix.ShellWords;
import org.envmatrix.report.folder.EarlierResults;
import org.envmatrix.report.folder.OutputFolder;
import org.envmatrix.report.folder.Reports;
import org.envmatrix.report.format.TerminalTable;
import org.envmatrix.results.Expectations;
import org.envmatrix.results.Results;
import org.envmatrix.run.Settings;
import org.envmatrix.run.schedule.MatrixRun;
import org.envmatrix.run.source.CellSource;
import org.envmatrix.verdict.Status;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "run", description = "Run every cell of a matrix and print the table.")
final class RunCommand implements Callable<Integer> {
  private final Console console;

  @Mixin MatrixOptions input;
  @Mixin EngineOptions engine;
  @Mixin PackageOptions packages;
  @Mixin GateOptions gate;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Where results.json, the tables and the logs go. Default: ${DEFAULT-VALUE}.")
  Path out = Path.of(EarlierResults.LATEST_RUN);

  RunCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    Settings settings = engine.settings(console);
    gate.prepare();
    OutputFolder.check(out, gate.isOn());
    var earlier = EarlierResults.beforeRun(out, gate.baselineFile);
    Results results;
    List<String> broken;
    try (var progress = new Progress(console);
        CellSource source = input.openSource(packages, console, progress)) {
      gate.checkAxis(source.matrix().cells());
      earlier.checkRun(
          source.fileName(), source.matrix().cells(), settings.gpu() != Settings.GpuChoice.NONE);
      if (input.isWhole()) {
        earlier.checkWholeMatrix(source.matrix().cells());
      }
      OutputFolder.create(out);
      results =
          new Results(
              source.matrix().name(),
              source.fileName(),
              MatrixRun.run(source, settings, console.cache(), progress));
      broken = Expectations.broken(source.matrix(), results);
    }
    console.out().print(TerminalTable.render(results, console.colour(), console.width(), again()));
    broken.forEach(sentence -> console.out().println("Broken expectation: " + sentence));
    earlier.checkGpus(results);
    Reports.write(results, out);
    console.err().println("Results, tables and logs are in " + out + ".");
    int gated = gate.judge(results, out, console);
    if (!broken.isEmpty() || gated == Exit.BROKEN) {
      return Exit.BROKEN;
    }
    boolean nothingTested = results.count(Status.SKIPPED) == results.cells().size();
    return nothingTested || results.count(Status.ERROR) > 0 ? Exit.UNTESTED : gated;
  }

  /** The start of a command that runs cells in the same way. */
  private String again() {
    List<String> words = new ArrayList<>(List.of(console.program(), "run", input.file.toString()));
    words.addAll(engine.words());
    return ShellWords.join(words);
  }
}
