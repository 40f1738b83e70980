package org.envmatrix.run.judge;

import java.util.LinkedHashMap;
import java.util.Map;
import org.envmatrix.engine.Observation;
import org.envmatrix.image.plan.Program;
import org.envmatrix.run.judge.evidence.CellRun;
import org.envmatrix.run.judge.evidence.CellRun.Setting;
import org.envmatrix.run.judge.evidence.Observations;
import org.envmatrix.run.judge.user.UserJudge;

/** Makes the further runs that a user's program may need before it can be judged. */
public final class FollowUps {
  /** Runs a program in the cell's image, in a JVM of its own. */
  public interface Launcher<E extends Exception> {
    Observation run(Program program) throws E, InterruptedException;
  }

  private FollowUps() {}

  public static <E extends Exception> CellRun after(
      Observation first, Setting setting, Launcher<E> launcher) throws E, InterruptedException {
    var run = new CellRun(setting, new Observations(first));
    Program program = setting.build().program();
    Map<String, Observation> followUps = new LinkedHashMap<>();
    if (program.user() != null) {
      for (var call : new UserJudge(run, program.user()).followUps().entrySet()) {
        followUps.put(call.getKey(), launcher.run(call.getValue()));
      }
    }
    return followUps.isEmpty() ? run : new CellRun(setting, new Observations(first, followUps));
  }
}
