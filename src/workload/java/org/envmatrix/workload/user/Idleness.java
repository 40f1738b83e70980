package org.envmatrix.workload.user;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Map;
import org.envmatrix.workload.Report;
import org.envmatrix.workload.Witness;

/**
 * Reports when the program begins to do nothing but wait, and when it goes back to work. A thread
 * in a native of any other kind than those here may be in CUDA, and so counts as working, as does
 * one that sleeps between questions about a kernel.
 */
final class Idleness {
  private static final String WAITING_NATIVES =
      "java\\.lang\\.(Object|Thread|VirtualThread|ref\\..*)|.*\\.misc\\.Unsafe"
          + "|(sun\\.nio|java\\.net|java\\.io|.*io\\.netty|org\\.apache\\.tomcat\\.jni)\\..*";
  private static final String JAVAS_OWN = "(java|jdk|sun)\\..*";

  private static final long LOOK_NANOS = 900_000_000L;

  /** Hundredths of a second on a processor, from one look to the next. */
  private static final long MOST_TICKS = 20;

  /** A server's timers wake it now and then, so one look changes nothing. */
  private static final int LOOKS_TO_WAIT = 2;

  private static final int LOOKS_TO_WORK = 3;

  private long lastLook = System.nanoTime();
  private long lastTicks;
  private long lastPolls;
  private boolean waiting;
  private int looksAgainst;

  /** It looks about once a second, however often it is called. */
  void look() {
    if (System.nanoTime() - lastLook < LOOK_NANOS) {
      return;
    }
    lastLook = System.nanoTime();
    try {
      looksAgainst = isIdle() == waiting ? 0 : looksAgainst + 1;
      if (waiting && looksAgainst >= LOOKS_TO_WORK) {
        Report.say("working");
        turn();
      } else if (!waiting && looksAgainst >= LOOKS_TO_WAIT && !isDeadlocked()) {
        Report.say("waiting", String.join(", ", ListeningPorts.find()), placeOfMain());
        turn();
      }
    } catch (IOException | RuntimeException | LinkageError e) {
      // With nothing seen, a program that reaches its time limit counts as hung.
    }
  }

  private void turn() {
    waiting = !waiting;
    looksAgainst = 0;
  }

  private boolean isIdle() throws IOException {
    String stat =
        new String(Files.readAllBytes(Paths.get("/proc/self/stat")), StandardCharsets.ISO_8859_1);
    String[] afterName = stat.substring(stat.lastIndexOf(')') + 2).split(" ");
    long before = lastTicks;
    lastTicks = Long.parseLong(afterName[11]) + Long.parseLong(afterName[12]);
    long pollsBefore = lastPolls;
    lastPolls = Witness.polls();
    return lastTicks - before <= MOST_TICKS && lastPolls == pollsBefore && allThreadsWait();
  }

  private static boolean allThreadsWait() {
    for (Map.Entry<Thread, StackTraceElement[]> one : Thread.getAllStackTraces().entrySet()) {
      StackTraceElement[] stack = one.getValue();
      if (one.getKey() != Thread.currentThread()
          && stack.length > 0
          && !(stack[0].isNativeMethod() && stack[0].getClassName().matches(WAITING_NATIVES))) {
        return false;
      }
    }
    return true;
  }

  private static boolean isDeadlocked() {
    return ManagementFactory.getThreadMXBean().findDeadlockedThreads() != null;
  }

  /** Empty if the main method has returned. */
  private static String placeOfMain() {
    for (StackTraceElement frame : ProgramThreads.stackOfMain()) {
      if (!frame.getClassName().matches(JAVAS_OWN)) {
        return frame.getClassName() + "." + frame.getMethodName();
      }
    }
    return "";
  }
}
