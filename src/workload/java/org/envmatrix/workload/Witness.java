package org.envmatrix.workload;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Path;

/**
 * The library from src/witness, which reports CUDA's errors and counts kernels. It writes its own
 * reports, since it is still at work when the JVM has ended.
 */
public final class Witness {
  private static final String LIBRARY = "/cell/workload/libenvmatrix-witness.so";

  private static boolean started;

  private Witness() {}

  /** Before anything of CUDA's is loaded. */
  static void begin() {
    try {
      System.load(LIBRARY);
      start(Long.parseUnsignedLong(Report.MARK, 16));
      started = true;
    } catch (UnsatisfiedLinkError e) {
      Report.say("uncounted", String.valueOf(e.getMessage()));
    }
  }

  /** Returns how many kernels have been launched. From now on, each error is reported anew. */
  public static long atEdgeOfTest() {
    return started ? betweenTests() : 0;
  }

  /** For a failed assertion, the number of the first refusal that came after it. Otherwise 0. */
  public static long refusalAfter(Throwable thrown) {
    return started ? tagOf(thrown) : 0;
  }

  /** How often the program has asked about work on the GPU that was not finished. */
  public static long polls() {
    return started ? pollCount() : 0;
  }

  /** What this thread does from now on is not the program's doing. */
  public static void lookAway() {
    if (started) {
      ignoreThisThread();
    }
  }

  /** Java has no way to do this, and the engines cannot start in a folder that is not there yet. */
  public static void changeFolder(Path folder) throws IOException {
    if (started && !chdir((folder + "\0").getBytes(StandardCharsets.UTF_8))) {
      throw new AccessDeniedException(folder.toString());
    }
  }

  private static native boolean chdir(byte[] path);

  private static native void start(long mark);

  private static native long betweenTests();

  private static native long pollCount();

  private static native long tagOf(Throwable thrown);

  private static native void ignoreThisThread();
}
