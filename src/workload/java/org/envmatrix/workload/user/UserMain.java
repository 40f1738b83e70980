package org.envmatrix.workload.user;

import java.io.File;
import java.io.PrintStream;
import java.util.Arrays;
import org.envmatrix.workload.Report;

/** Runs a user's program: {@code UserMain CLASS ARGUMENT...}. */
public final class UserMain {
  private static final String SUITE = "org.envmatrix.workload.junit.Suite";

  private UserMain() {}

  public static void main(String[] args) throws Exception {
    if (new File(SourceCompiler.SOURCES).isDirectory() && !new File(SourceCompiler.KEPT).exists()) {
      SourceCompiler.compileInAnotherJvm();
    }
    WorkingFolder.prepare();
    // Closing the real one would silence the reports too.
    System.setOut(
        new PrintStream(System.out, true) {
          @Override
          public void close() {
            flush();
          }
        });
    // A suite can still tell which of its tests do without a class that cannot load.
    BindingClasses.switchOn(!args[0].equals(SUITE));
    Watch.begin();
    Report.say("stage", "run");
    ProgramThreads.run(args[0], Arrays.copyOfRange(args, 1, args.length));
  }
}
