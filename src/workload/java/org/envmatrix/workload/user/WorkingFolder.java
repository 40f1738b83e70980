package org.envmatrix.workload.user;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Collections;
import java.util.List;
import org.envmatrix.workload.Witness;

/** Puts the program's files where it can write beside them, and goes to its working folder. */
final class WorkingFolder {
  private static final String HOME = "/cell/program/";

  /** What lies in /tmp takes memory, so a larger resource among the classes is only linked. */
  private static final long LARGEST_RESOURCE = 1 << 20;

  private WorkingFolder() {}

  static void prepare() throws IOException {
    String working = System.getProperty("envmatrix.workingFolder");
    Path top = Paths.get(working == null ? "" : "/tmp");
    try {
      copy(new File(HOME + "files"), top, Long.MAX_VALUE);
      for (String folder : lines("empty-folders")) {
        Files.createDirectories(top.resolve(folder));
      }
      for (String line : lines("class-folders")) {
        String[] fromAndTo = line.split("\t", 2);
        copy(new File(fromAndTo[0]), top.resolve(fromAndTo[1]), LARGEST_RESOURCE);
      }
      Files.createDirectories(top.resolve(System.getProperty("envmatrix.outputFolder", ".")));
      if (working != null) {
        Witness.changeFolder(Files.createDirectories(Paths.get(working)));
      }
    } catch (IOException e) {
      Watch.failed("died", "main", e);
      throw e;
    }
  }

  private static List<String> lines(String name) throws IOException {
    Path file = Paths.get(HOME + name);
    return Files.exists(file) ? Files.readAllLines(file) : Collections.emptyList();
  }

  /** A file that is there already stays, as it may have been edited in the cell's shell. */
  private static void copy(File from, Path to, long largest) throws IOException {
    File[] files = from.listFiles();
    if (files != null) {
      Files.createDirectories(to.toAbsolutePath());
      for (File file : files) {
        copy(file, to.resolve(file.getName()), largest);
      }
    } else if (from.isFile() && !Files.exists(to)) {
      if (from.length() > largest) {
        Files.createSymbolicLink(to, from.toPath());
      } else {
        Files.copy(from.toPath(), to);
      }
    }
  }
}
