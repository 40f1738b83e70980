package org.envmatrix.workload.user;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.envmatrix.workload.Report;
import org.envmatrix.workload.Witness;

/**
 * Reports an exception: a subject, the refusal that it came before, the methods that were running,
 * and a field for each cause.
 */
final class Throwables {
  private static final int MAX_CAUSES = 12;
  private static final int MAX_METHODS = 200;
  private static final int MAX_CHARACTERS = 12_000;

  private Throwables() {}

  static void report(String key, String subject, Throwable failure) {
    Set<String> methods = new LinkedHashSet<>();
    List<String> fields = new ArrayList<>();
    for (Throwable e : causes(failure)) {
      String text = e.getClass().getName() + (e.getMessage() == null ? "" : ": " + e.getMessage());
      fields.add(text.substring(0, Math.min(text.length(), MAX_CHARACTERS)));
      for (StackTraceElement frame : e.getStackTrace()) {
        if (methods.size() < MAX_METHODS && !isPlumbing(frame.getClassName())) {
          methods.add(frame.getClassName() + "#" + frame.getMethodName());
        }
      }
    }
    fields.add(0, subject);
    fields.add(1, Long.toString(Witness.refusalAfter(failure)));
    fields.add(2, String.join(",", methods));
    Report.say(key, fields.toArray(new String[0]));
  }

  /** The exception itself comes first. */
  static List<Throwable> causes(Throwable failure) {
    List<Throwable> causes = new ArrayList<>();
    for (Throwable e = failure; e != null && causes.size() < MAX_CAUSES; e = e.getCause()) {
      causes.add(e);
    }
    return causes;
  }

  private static boolean isPlumbing(String name) {
    return name.startsWith("org.junit.")
        || name.startsWith("org.envmatrix.workload.")
        || name.contains(".reflect.");
  }
}
