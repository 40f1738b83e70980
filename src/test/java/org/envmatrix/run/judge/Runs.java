package org.envmatrix.run.judge;

import java.util.List;
import java.util.Map;
import org.envmatrix.TestImages;
import org.envmatrix.binding.Bindings;
import org.envmatrix.engine.Limits;
import org.envmatrix.engine.Observation;
import org.envmatrix.image.assembly.Build;
import org.envmatrix.image.oci.Image;
import org.envmatrix.image.plan.Jvm;
import org.envmatrix.image.plan.Program;
import org.envmatrix.image.plan.UserCode;
import org.envmatrix.matrix.Cell;
import org.envmatrix.matrix.OwnLimits;
import org.envmatrix.run.judge.evidence.CellRun;
import org.envmatrix.run.judge.evidence.Observations;
import org.envmatrix.verdict.CellResult;
import org.envmatrix.verdict.Host;

/** Runs of a cell that has no files, from what it printed. */
final class Runs {
  static final Host GPU = new Host("embedded", "NVIDIA H200", "580.178.04");
  static final Host NO_GPU = new Host("embedded", null, null);

  static final String REFUSED = "answer 34\tcuInit\tlibapp.so\ttest;";
  static final String END = "ended;checks-done";

  private Runs() {}

  static String fails(String test, String during) {
    return "test-started %s\t0\tT#%1$s;%stest-ended %1$s\t0;test-failed T#%1$s\t0\t\tjava.lang.AssertionError: no;"
        .formatted(test, during);
  }

  static String passes(String test) {
    return "test-started %s\t0\tT#%1$s;test-ended %1$s\t0;test-passed T#%1$s;".formatted(test);
  }

  static Observation suite(String tests) {
    return reporting(
        Observation.Ending.EXITED, 0, "suite started;" + tests + "suite finished;" + END, "");
  }

  static Program builtIn() {
    return new Program(new Jvm(List.of(), List.of(), List.of(), Map.of(), false), "", List.of());
  }

  static Program usersProgram(Map<String, String> env, boolean kernels) {
    var code = UserCode.of(Bindings.shipped().get("jcuda"), List.of(), List.of(), List.of(), env);
    return new Program(
        new Jvm(List.of(), List.of(), List.of(), env, false),
        new Program.Call("", List.of()),
        OwnLimits.NONE,
        Map.of(),
        kernels ? code : code.launchingNoKernel());
  }

  static CellRun.Setting setting(Host host, Program program) {
    return new CellRun.Setting(
        TestImages.cache(),
        Cell.of("12.6", "jcuda", "12.6.0"),
        new Build(new Image(List.of()), program),
        host,
        Limits.DEFAULT);
  }

  static CellResult judge(Host host, Program program, Observation seen) {
    return new Judge(new CellRun(setting(host, program), new Observations(seen)))
        .result("", "", false);
  }

  /** Takes the reports of a user's program, each ended by ';'. */
  static Observation reporting(
      Observation.Ending ending, int status, String reports, String printed) {
    var output = new StringBuilder("##envmatrix mark 5eed\n" + printed);
    for (String report : ("stage run;" + reports).split(";")) {
      output.append("[5eed] ##envmatrix ").append(report).append(" \n");
    }
    return new Observation(ending, status, output.toString(), 1);
  }
}
