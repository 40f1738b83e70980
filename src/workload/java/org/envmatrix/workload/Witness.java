package org.envmatrix.workload;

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

  /** The number of the first refusal that came after this was made, or 0 if none is known to. */
  public static long refusalAfter(Throwable thrown) {
    // The JVM makes some in advance, without a trace.
    return started && thrown.getStackTrace().length > 0 ? tagOf(thrown) : 0;
  }

  /** What this thread does from now on is not the program's doing. */
  public static void lookAway() {
    if (started) {
      ignoreThisThread();
    }
  }

  private static native void start(long mark);

  private static native long betweenTests();

  private static native long tagOf(Throwable thrown);

  private static native void ignoreThisThread();
}
