package org.envmatrix.workload.user;

import java.io.File;
import java.io.IOException;
import org.envmatrix.workload.Harness;
import org.envmatrix.workload.Report;
import org.envmatrix.workload.Witness;
import org.jspecify.annotations.Nullable;

/**
 * Looks at the process a few times a second, so that a killed one has told what it did. It also
 * looks just before it reports a failure, so that the reports are in the order of the events.
 */
public final class Watch extends Thread {
  private static final long PAUSE_MILLIS = 250;

  /** How long the other threads have to log a thread's death, which they may wait on for ever. */
  private static final long GRACE_NANOS = 2_000_000_000L;

  private static final long NEARLY_FULL_BYTES = 256 << 10;

  /** Made beforehand, since a heap full of live objects has no room for any other report. */
  private static final byte[] HEAP_FULL = Report.line("heap-full");

  private static @Nullable LoaderLog loader;

  private static volatile long firstDeath;
  private static volatile boolean runsTests;

  private Watch() {
    super("envmatrix-watch");
    setDaemon(true);
  }

  /** What the process did before now is the harness's doing, and is not reported. */
  static synchronized void begin() throws IOException {
    // A shell and an exported image do without the log, since nobody judges them.
    if (System.getenv("LD_DEBUG_OUTPUT") != null) {
      loader = new LoaderLog();
      GpuModel.report();
    }
    new Watch().start();
    Harness.atExit(
        new Runnable() {
          @Override
          public void run() {
            end();
          }
        });
  }

  /** A suite goes on to its end, whichever thread dies. */
  public static void expectTests() {
    runsTests = true;
  }

  static void died(Thread thread, Throwable e) {
    if (firstDeath == 0) {
      firstDeath = System.nanoTime();
    }
    if (e instanceof OutOfMemoryError) {
      Report.write(HEAP_FULL);
    }
    failed("died", thread.getName(), e);
  }

  /** Reports that a thread or a test ended with an exception. */
  public static synchronized void failed(String key, String subject, Throwable e) {
    look(true);
    noteFullTmp();
    BindingClasses.noteUseIn(e);
    Throwables.report(key, subject, e);
  }

  /** A program may interrupt every thread, which would close a log that is being read. */
  @Override
  public void interrupt() {}

  @Override
  public void run() {
    Idleness idleness = new Idleness();
    while (runsTests || firstDeath == 0 || System.nanoTime() - firstDeath < GRACE_NANOS) {
      try {
        sleep(PAUSE_MILLIS);
        look(false);
        if (loader != null && !runsTests) {
          idleness.look();
        }
      } catch (InterruptedException | OutOfMemoryError e) {
        // Both are the program's business, and the next look makes up for this one.
      }
    }
    System.exit(1);
  }

  private static void end() {
    look(true);
    noteFullTmp();
    Report.say("ended");
    Witness.lookAway();
    BindingClasses.loadAllUsed();
    look(true);
    Report.say("checks-done");
  }

  private static synchronized void look(boolean settled) {
    try {
      if (loader != null) {
        loader.read(settled);
        ChildLogs.read(settled);
      }
    } catch (IOException | RuntimeException e) {
      Report.say("trouble", "The harness cannot watch the program: " + e);
    }
  }

  static void noteFullTmp() {
    if (new File("/tmp").getUsableSpace() < NEARLY_FULL_BYTES) {
      Report.say("tmp-full");
    }
  }
}
