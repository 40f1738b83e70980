package org.envmatrix.workload.user;

import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.envmatrix.workload.Report;

/** One call of dlopen, as the loader's log tells it. */
final class Dlopen {
  private static final String ERROR = " lookup error: ";
  private static final String SEARCH_PATH = System.getenv().getOrDefault("LD_LIBRARY_PATH", "");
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

  /** Java asks every loaded library for a native method, and for JNI_OnLoad. */
  static boolean isLookUpOfJava(String line) {
    return line.contains("symbol: Java_") || line.contains("symbol: JNI_On");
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

  /**
   * Whether a file that is loaded already is what this call found. The loader logs nothing when it
   * finds no file, and opens a loaded one without a first line, so this may be a later call's.
   */
  boolean names(String loaded) {
    List<String> folders = new ArrayList<>(Arrays.asList(SEARCH_PATH.split(":")));
    folders.add(new File(loaded).getParent());
    for (String folder : folders) {
      if (new File(file.contains("/") ? file : folder + "/" + file).exists()) {
        return true;
      }
    }
    return name(loaded).equals(fileName());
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
      if (!isLookUpOfJava(line)) {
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

  /** The FILE of a line that has file=FILE [0]. */
  static String subject(String line) {
    return line.substring(line.indexOf('=') + 1, line.indexOf(" ["));
  }
}
