package org.envmatrix.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.envmatrix.diagnosis.MachineReport;
import org.envmatrix.doctor.Doctor;
import org.envmatrix.storage.Json;
import org.envmatrix.verdict.Explanation;
import org.envmatrix.verdict.Finding;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "doctor",
    description = "Examine this machine, and what the natives in some jars need of it.")
final class DoctorCommand implements Callable<Integer> {
  record Answer(
      Map<String, String> facts,
      List<Explanation> causes,
      List<String> questions,
      List<String> notes,
      List<Finding> findings) {}

  private final Console console;

  @Option(
      names = "--jar",
      paramLabel = "JAR",
      arity = "1..*",
      description = "A jar of the program, or a folder of jars. Repeatable.")
  List<Path> jars = new ArrayList<>();

  @Option(
      names = "--library-path",
      paramLabel = "DIR",
      description = "Look for libraries here, in place of the search path. Repeatable.")
  List<Path> libraryPath = new ArrayList<>();

  @Option(
      names = "--java",
      paramLabel = "PATH",
      description = "The Java that fails: its program or its home. Default: the one running this.")
  @Nullable Path java;

  @Option(names = "--json", description = "Print JSON.")
  boolean json;

  DoctorCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    MachineReport report = new Doctor(console.env()).examine(jars, libraryPath, java);
    if (json) {

      Json.print(
          new Answer(
              report.environment().shown(),
              report.problems(),
              report.questions(),
              report.notes(),
              Explanation.findingsOf(report.problems())),
          console.out());
    } else {
      console.out().print(report.text());
    }
    return Exit.OK;
  }
}
