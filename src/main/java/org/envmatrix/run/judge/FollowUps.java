package org.envmatrix.run.judge;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.envmatrix.engine.Observation;
import org.envmatrix.image.plan.Program;
import org.envmatrix.run.judge.evidence.CellRun;
import org.envmatrix.run.judge.evidence.CellRun.Setting;
import org.envmatrix.run.judge.evidence.Event;
import org.envmatrix.run.judge.evidence.Observations;
import org.envmatrix.run.judge.user.UserJudge;

/** Makes the further runs that a user's program may need before it can be judged. */
public final class FollowUps {
  /** Runs a program in the cell's image, in a JVM of its own. */
  public interface Launcher<E extends Exception> {
    Observation run(Program program) throws E, InterruptedException;
  }

  private FollowUps() {}

  /** Takes what the first of the program's {@linkplain Program#jvms JVMs} did. */
  public static <E extends Exception> CellRun after(
      Observation first, Setting setting, Launcher<E> launcher) throws E, InterruptedException {
    Program program = setting.build().program();
    var run = new CellRun(setting, new Observations(first));
    if (program.user() == null) {
      return run;
    }
    List<Program> jvms = program.jvms();
    Map<String, Observation> followUps = new LinkedHashMap<>();
    CellRun latest = run;
    for (int next = 1; ; next++) {
      for (var call : new UserJudge(latest, program.user()).followUps().entrySet()) {
        followUps.put(call.getKey(), launcher.run(call.getValue()));
      }
      if (next == jvms.size() || endsTheSuite(latest)) {
        return followUps.isEmpty() ? run : new CellRun(setting, new Observations(first, followUps));
      }
      Observation seen = launcher.run(jvms.get(next));
      followUps.put(CellRun.nameOfJvm(next), seen);
      latest = new CellRun(setting, new Observations(seen));
    }
  }

  /** The other JVMs would not start either, or might each take the whole time limit. */
  private static boolean endsTheSuite(CellRun jvm) {
    return !jvm.transcript().has(Event.SUITE) || jvm.seen().ending() == Observation.Ending.TIMEOUT;
  }
}
