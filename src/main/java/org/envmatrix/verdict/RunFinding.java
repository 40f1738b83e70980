package org.envmatrix.verdict;

import org.envmatrix.ByteSize;

/** How a program itself went wrong. */
public sealed interface RunFinding extends Finding {
  /** A message that tells the cause and the cure by itself, as its row in a table has them. */
  record KnownMessage(Cause cause, Confidence confidence, String advice, String quote)
      implements RunFinding {}

  record WrongResult(String quote) implements RunFinding {}

  /**
   * A test that failed by itself, as CLASS.METHOD.
   *
   * @param assertion whether it was one of its own checks, and no other exception
   */
  record FailedTest(String name, boolean assertion, String quote) implements RunFinding {
    @Override
    public String evidence() {
      return name + ": " + quote;
    }
  }

  /** The program threw or gave up by itself, with no sign of CUDA, the binding or Java in it. */
  record OwnFailure(String quote) implements RunFinding {}

  /** An exception of the binding's or of Java's that shows no cause. */
  record UnknownException(String quote) implements RunFinding {}

  /** The process ended badly, and nothing that it printed shows a cause. */
  record BadEnding(boolean crashed, int exitStatus, String quote) implements RunFinding {
    @Override
    public String evidence() {
      return quote.isEmpty() ? "exit status " + exitStatus : quote;
    }
  }

  /**
   * The cell reached its time limit.
   *
   * @param test the one that was running, as CLASS.METHOD
   */
  record OutOfTime(boolean builtIn, String test) implements RunFinding {
    @Override
    public String evidence() {
      String what = builtIn ? "the workload" : test.isEmpty() ? "the program" : "the test " + test;
      return what + " was still running at the time limit";
    }
  }

  /**
   * The cell reached a limit on its memory.
   *
   * @param bytes what the cell, or its /tmp, may hold
   */
  record OutOfMemory(Limit limit, long bytes, String quote) implements RunFinding {
    public enum Limit {
      MEMORY,
      /** One that the workload's JVM options set. */
      JVM,
      TMP
    }

    @Override
    public String evidence() {
      String size = ByteSize.of(bytes);
      return switch (limit) {
        case TMP -> "No space left in /tmp, which holds " + size;
        case JVM -> quote + ", under a limit in its JVM options";
        case MEMORY ->
            quote.isEmpty()
                ? "killed at the memory limit of " + size
                : quote + ", with a memory limit of " + size;
      };
    }
  }

  /** A line that a later Java, or else another release of the binding, would compile. */
  record CompileError(boolean needsLaterJava, String quote) implements RunFinding {}

  /** A call that the program's classes would make, and that this release of the binding lacks. */
  record ChangedCall(String release, String owner, String member) implements RunFinding {
    @Override
    public String evidence() {
      return "%s lacks %s.%s in the form that the program was built for"
          .formatted(release, owner, member);
    }
  }
}
