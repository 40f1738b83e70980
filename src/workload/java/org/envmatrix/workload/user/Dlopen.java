package org.envmatrix.workload.user;

import java.util.ArrayList;
import java.util.List;
import org.envmatrix.workload.Report;

/** One call of dlopen, as the loader's log tells it. */
final class Dlopen {
  private static final String ERROR = " lookup error: ";
  static final String WITNESS = "libenvmatrix-witness";

  private final String file;
  private final String opener;
  private final List<String> needed = new ArrayList<>();

  /** The file that the loader has asked for last, until it finds it. */
  private String sought;

  private String complaint = "";
  private boolean underWay;

  /** The line is: file=FILE [0]; dynamically loaded by OPENER [0]. */
  Dlopen(String line) {
    file = subject(line);
    opener = name(line.substring(0, line.lastIndexOf(" [")));
    sought = file;
  }

  /** The controller knows which of these really are. */
  static boolean mayBeCudas(String name) {
    return name.startsWith("libcu") || name.startsWith("libnv") || name.startsWith("libnpp");
  }

  static String name(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  String fileName() {
    return name(file);
  }

  /** Whether the file was found, and is not ready yet. */
  boolean isUnderWay() {
    return underWay;
  }

  void accept(String line) {
    if (line.endsWith("generating link map")) {
      underWay = true;
      sought = "";
    } else if (line.startsWith("file=")
        && line.contains(";  needed by ")
        && line.indexOf('(') < 0) {
      sought = subject(line);
      needed.add(name(sought));
    } else if (underWay && complaint.isEmpty() && line.contains(ERROR) && line.endsWith(")")) {
      // A failed look-up of Java's, in another thread, reads the same.
      if (!line.contains("symbol: Java_") && !line.contains("symbol: JNI_On")) {
        complaint =
            line.substring(0, line.indexOf(": "))
                + ": "
                + line.substring(line.indexOf(ERROR) + ERROR.length(), line.lastIndexOf(" ("));
      }
    }
  }

  void reportOpened() {
    if (!file.startsWith("/cell/java/") && !opener.startsWith(WITNESS)) {
      Report.say("opened", name(file), opener, String.join(",", needed));
    }
  }

  void reportRefused() {
    String missing = complaint.isEmpty() ? name(sought) : "";
    if (!opener.startsWith(WITNESS)) {
      Report.say("refused", name(file), opener, String.join(",", needed), missing, complaint);
    }
  }

  private static String subject(String line) {
    return line.substring("file=".length(), line.indexOf(" ["));
  }
}
