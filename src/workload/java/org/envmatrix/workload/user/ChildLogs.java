package org.envmatrix.workload.user;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.HashSet;
import java.util.Set;
import org.envmatrix.workload.Report;

/**
 * The loader's logs of the program's child processes, which inherit its variables. They show only
 * whether a child has asked for CUDA.
 */
final class ChildLogs {
  private static final String FILE = "\tfile=";
  private static final Set<String> REPORTED = new HashSet<>();

  private ChildLogs() {}

  /** Reads and removes the logs of the children that have ended, and may read the others too. */
  static void read(boolean ofTheLivingToo) throws IOException {
    String start = LoaderLog.LOGS.getName();
    for (File log : LoaderLog.LOGS.getParentFile().listFiles()) {
      if (log.getName().startsWith(start)) {
        boolean ended = !new File("/proc", log.getName().substring(start.length())).exists();
        if (ended || ofTheLivingToo) {
          reportLibraries(log);
        }
        if (ended) {
          log.delete();
        }
      }
    }
  }

  private static void reportLibraries(File log) throws IOException {
    try (BufferedReader lines =
        Files.newBufferedReader(log.toPath(), StandardCharsets.ISO_8859_1)) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        reportLibrary(line);
      }
    }
  }

  /**
   * The line is: file=NAME [0]; needed by FILE [0]. A container may hold another JVM of the
   * harness's, whose witness opens the driver.
   */
  private static void reportLibrary(String line) {
    int at = line.indexOf(FILE);
    int end = line.indexOf(" [", at);
    if (at >= 0 && end >= 0 && line.contains(" by ") && !line.contains(Dlopen.WITNESS)) {
      String name = Dlopen.name(line.substring(at + FILE.length(), end));
      if (Dlopen.mayBeCudas(name) && REPORTED.add(name)) {
        Report.say("child-opened", name);
      }
    }
  }
}
