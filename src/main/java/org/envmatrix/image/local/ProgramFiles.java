package org.envmatrix.image.local;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.envmatrix.binding.Globs;
import org.envmatrix.matrix.LocalFiles;
import org.envmatrix.matrix.UserProgram;
import org.envmatrix.project.classes.ClassPath;
import org.envmatrix.project.classes.JavaSource;

/** A program's files, laid out as the harness expects them, and without the binding's own. */
public final class ProgramFiles {
  public static final String HOME = "/cell/program/";
  public static final String SOURCES = HOME + "sources/";

  private static final int MAX_FILES = 20_000;
  private static final int MAX_GIBIBYTES = 2;

  private final Map<String, Path> files = new LinkedHashMap<>();
  private final List<String> inCell = new ArrayList<>();
  private final Set<String> bundlingBinding = new HashSet<>();
  private final List<JavaSource> sources = new ArrayList<>();
  private final ClassPath classes;
  private final LocalPlan layer;

  /**
   * @param binding the entries of jars and folders that the cell's release of the binding replaces
   */
  ProgramFiles(UserProgram program, Globs binding) throws IOException {
    addSources(program.sources());
    classes = new ClassPath(program.classPath().find(), binding);
    try (classes) {
      for (Path entry : classes.entries()) {
        addToClassPath(entry, program.classPath(), binding);
      }
    }
    if (files.isEmpty()) {
      throw program.classPath().error("the class path holds no files.");
    }
    var emptyFolders = new StringBuilder();
    var classFolders = new StringBuilder();
    for (Path found : program.files().find()) {
      String name = program.files().name(found);
      int onClassPath = Files.isDirectory(found) ? classes.entries().indexOf(found) : -1;
      if (onClassPath >= 0) {
        // The harness takes it from there, so that the layer holds it once.
        classFolders.append(inCell.get(onClassPath)).append('\t').append(name).append('\n');
        continue;
      }
      for (Path folder : add(HOME + "files/" + name, found, program.files())) {
        emptyFolders.append(within(name, found.relativize(folder))).append('\n');
      }
    }
    Map<String, String> texts = new LinkedHashMap<>();
    texts.put(HOME + "empty-folders", emptyFolders.toString());
    texts.put(HOME + "class-folders", classFolders.toString());
    texts.values().removeIf(String::isEmpty);
    layer = new LocalPlan(files, texts, bundlingBinding, binding);
  }

  public LocalPlan layer() {
    return layer;
  }

  /** As the cell sees it. */
  public List<String> classPath() {
    return inCell;
  }

  public boolean hasSources() {
    return !sources.isEmpty();
  }

  List<JavaSource> sources() {
    return sources;
  }

  ClassPath classes() {
    return classes;
  }

  private void addSources(LocalFiles named) throws IOException {
    for (Path source : named.find()) {
      add(SOURCES + named.name(source), source, named);
    }
    files.keySet().removeIf(name -> !name.endsWith(".java") || name.endsWith("/module-info.java"));
    if (files.isEmpty() && !named.isEmpty()) {
      throw named.error("'source' names no .java file.");
    }
    for (Path file : files.values()) {
      sources.add(new JavaSource(file));
    }
  }

  private void addToClassPath(Path entry, LocalFiles named, Globs binding) throws IOException {
    String name = String.valueOf(entry.getFileName()).replace(':', '_');
    String path = HOME + "classpath/" + inCell.size() + "/" + name;
    inCell.add(path);
    add(path, entry, named);
    if (Files.isDirectory(entry)) {
      files
          .keySet()
          .removeIf(f -> f.startsWith(path + "/") && binding.test(f.substring(path.length() + 1)));
      return;
    }
    try {
      if (classes.pathsIn(entry).stream().anyMatch(binding)) {
        bundlingBinding.add(path);
      }
    } catch (UncheckedIOException e) {
      throw named.error(named.name(entry) + " is not a jar, or is damaged.");
    }
  }

  /** Adds a file, or all the files in a folder. Returns the folders that hold nothing. */
  private List<Path> add(String target, Path source, LocalFiles named) throws IOException {
    List<Path> found;
    try (Stream<Path> tree = Files.walk(source, FileVisitOption.FOLLOW_LINKS)) {
      found = tree.limit(2 * MAX_FILES + 1).sorted().toList();
    }
    List<Path> emptyFolders = new ArrayList<>();
    long bytes = 0;
    for (Path path : found) {
      if (Files.isRegularFile(path)) {
        bytes += Files.size(path);
        Path earlier = files.put(within(target, source.relativize(path)), path);
        if (earlier != null && !earlier.equals(path)) {
          throw named.error("two of these files would be named " + path.getFileName() + ".");
        }
      } else if (Files.isDirectory(path) && PathUtils.isEmptyDirectory(path)) {
        emptyFolders.add(path);
      }
    }
    if (files.size() > MAX_FILES
        || found.size() > 2 * MAX_FILES
        || bytes > (long) MAX_GIBIBYTES << 30) {
      throw named.error(
          String.format(
              Locale.ROOT,
              "a program may have %,d files, and each of its entries %d GiB.",
              MAX_FILES,
              MAX_GIBIBYTES));
    }
    return emptyFolders;
  }

  private static String within(String folder, Path relative) {
    return Path.of(folder).resolve(relative).toString().replace('\\', '/');
  }
}
