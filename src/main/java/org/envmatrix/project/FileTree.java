package org.envmatrix.project;

import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Lists the files of a project's folders. */
final class FileTree {
  private static final Pattern SOURCE = Pattern.compile(".*\\.(java|kt|scala|groovy)");

  private FileTree() {}

  /**
   * In order, and without hidden files, which editors and tools leave about. None if it is absent.
   */
  static List<Path> files(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> tree =
        Files.find(
            folder,
            Integer.MAX_VALUE,
            (file, attributes) -> attributes.isRegularFile(),
            FileVisitOption.FOLLOW_LINKS)) {
      return tree.filter(file -> !("/" + name(folder, file)).contains("/.")).sorted().toList();
    }
  }

  static List<Path> files(List<Path> folders) throws IOException {
    List<Path> all = new ArrayList<>();
    for (Path folder : folders) {
      all.addAll(files(folder));
    }
    return all;
  }

  /** The latest of their times, or 0. */
  static long newest(List<Path> files) {
    return files.stream().mapToLong(FileTree::time).max().orElse(0);
  }

  /** Its path from the folder, with slashes. */
  static String name(Path folder, Path file) {
    return folder.relativize(file).toString().replace('\\', '/');
  }

  /** 0 for a file that does not exist. */
  static long time(Path file) {
    return file.toFile().lastModified();
  }

  static boolean isClass(Path file) {
    return file.toString().endsWith(".class");
  }

  static boolean isSource(Path file) {
    return SOURCE.matcher(file.toString()).matches();
  }
}
