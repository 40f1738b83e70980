package org.envmatrix.reproduce;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.envmatrix.Word;
import org.envmatrix.diagnosis.Diagnosis;
import org.envmatrix.image.plan.Fault;
import org.envmatrix.matrix.Cell;
import org.envmatrix.verdict.Cause;
import org.envmatrix.verdict.CellResult;
import org.envmatrix.verdict.Explanation;
import org.envmatrix.verdict.Status;
import org.jspecify.annotations.Nullable;

/**
 * A report, tried out.
 *
 * @param diagnosed the cause that was tried
 * @param broken null if nothing could be run
 * @param fixed the best cell with a remedy; it may have failed
 * @param working every cell with a remedy that was run and worked, nearest first; none for a
 *     stand-in
 */
public record Reproduction(
    Outcome verdict,
    Explanation diagnosed,
    List<String> substitutions,
    @Nullable CellResult broken,
    @Nullable CellResult fixed,
    List<Cell> working) {
  static final String PROGRAM = "reporters-program";

  private static final int MOST_FIXES = 3;

  public enum Outcome implements Word {
    /** The reporter's own binding version gave the same error, with no fault injected. */
    REPRODUCED,
    /** A stand-in or an injected fault shows the cause. That does not prove the diagnosis. */
    ILLUSTRATED,
    NOT_REPRODUCED,
    NEEDS_GPU,
    NOT_REPRODUCIBLE;

    public boolean succeeded() {
      return this == REPRODUCED || this == ILLUSTRATED;
    }
  }

  /** A cause that was {@code chosen} by hand is tried whether or not a message shows it. */
  public static Reproduction of(
      Diagnosis diagnosis,
      Explanation problem,
      boolean chosen,
      OwnProgram program,
      ReproductionFolder folder)
      throws IOException, InterruptedException {
    var reporter = new Reporter(diagnosis, problem, chosen);
    if (program.isGiven()) {
      folder.addProgram(program);
    }
    AvailableCells available = folder.available();
    Scenario scenario = null;
    List<CellResult> tried = new ArrayList<>();
    for (Scenario next : new Scenarios(reporter, available, program.isGiven()).list()) {
      if (tried.stream().noneMatch(result -> result.verdict().cause() == problem.cause())) {
        scenario = next;
        tried.add(folder.run(next.broken()));
      }
    }
    if (scenario == null) {
      return new Reproduction(Outcome.NOT_REPRODUCIBLE, problem, List.of(), null, null, List.of());
    }
    CellResult broken = tried.remove(tried.size() - 1);
    var differences = new Differences(reporter, broken);
    List<CellResult> fixes = tryFixes(scenario, available, folder);
    List<CellResult> working = fixes.stream().filter(f -> f.verdict().status().works()).toList();
    Optional<CellResult> fixed = (working.isEmpty() ? fixes : working).stream().findFirst();
    folder.keep(Stream.concat(Stream.of(broken), fixed.stream()).toList(), problem.cause());
    return new Reproduction(
        outcome(differences, problem, !working.isEmpty()),
        problem,
        differences.list(tried),
        broken,
        fixed.orElse(null),
        reporter.needsStandIn() ? List.of() : working.stream().map(CellResult::axes).toList());
  }

  /** Once one works, only those follow that need no large download. */
  private static List<CellResult> tryFixes(
      Scenario scenario, AvailableCells available, ReproductionFolder folder)
      throws IOException, InterruptedException {
    Cell broken = scenario.broken();
    List<CellResult> results = new ArrayList<>();
    for (Cell fix : scenario.fixes()) {
      boolean cheap =
          fix.cuda().equals(broken.cuda())
              && fix.java().equals(broken.java())
              && fix.binding().equals("jcuda");
      boolean cured = results.stream().anyMatch(result -> result.verdict().status().works());
      if ((cured ? cheap && results.size() < MOST_FIXES : results.size() < 2 * MOST_FIXES)
          && available.has(fix)) {
        results.add(folder.run(fix));
      }
    }
    return results;
  }

  private static Outcome outcome(Differences differences, Explanation problem, boolean cured) {
    CellResult broken = differences.broken();
    if (broken.verdict().status() == Status.LOADS && showsOnlyOnAGpu(broken.axes(), problem)) {
      return Outcome.NEEDS_GPU;
    } else if (broken.verdict().cause() != problem.cause()
        || !(cured || problem.cause() == Cause.NOT_ENVIRONMENT)) {
      return Outcome.NOT_REPRODUCED;
    }
    return differences.isTheReportersOwn() ? Outcome.REPRODUCED : Outcome.ILLUSTRATED;
  }

  private static boolean showsOnlyOnAGpu(Cell cell, Explanation problem) {
    return switch (problem.cause()) {
      case WRONG_RESULT, CRASH, TIMEOUT, OUT_OF_MEMORY, NOT_ENVIRONMENT, UNKNOWN -> true;
      default -> Word.find(Fault.class, cell.fault()).orElseThrow().needsGpu();
    };
  }
}
