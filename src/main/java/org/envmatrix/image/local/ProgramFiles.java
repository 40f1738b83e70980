package org.envmatrix.image.local;

import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.envmatrix.InputException;
import org.envmatrix.binding.Binding;
import org.envmatrix.binding.Bindings;
import org.envmatrix.binding.Globs;
import org.envmatrix.matrix.LocalFiles;
import org.envmatrix.matrix.UserProgram;
import org.envmatrix.packages.maven.MavenRepository;
import org.envmatrix.project.classes.ClassPath;
import org.envmatrix.project.classes.JavaSource;
import org.envmatrix.project.shipped.ExecutableJar;
import org.envmatrix.project.shipped.Shipment;
import org.envmatrix.storage.Cache;
import org.envmatrix.storage.Checksums;
import org.jspecify.annotations.Nullable;

/** A program's files, laid out as the harness expects them. */
public final class ProgramFiles {
  public static final String HOME = "/cell/program/";
  public static final String SOURCES = HOME + "sources/";

  /** Each is a layer, so that a change to the program's classes does not copy them again. */
  public static final String LARGE_JARS = "/cell/jars/";

  private static final int MOST_LARGE_JARS = 24;
  private static final int MAX_FILES = 20_000;
  private static final int MAX_GIBIBYTES = 8;

  private final Cache cache;
  private final Shipment shipment;
  private final Globs replaced;
  private final Map<String, Path> files = new LinkedHashMap<>();
  private final List<String> inCell = new ArrayList<>();
  private final Set<String> bundlingBinding = new HashSet<>();
  private final List<JavaSource> sources = new ArrayList<>();
  private final List<LocalPlan> layers = new ArrayList<>();
  private final Map<Path, String> places = new HashMap<>();
  private final ClassPath classes;
  private final Globs hidden;

  /**
   * @param binding the one that the cell replaces, whose own files are left out; null to keep all
   */
  ProgramFiles(UserProgram program, @Nullable Binding binding, Bindings recipes, Cache cache)
      throws IOException {
    this.cache = cache;
    addSources(program.sources());
    LocalFiles named = program.classPath();
    List<Path> entries = named.find();
    try {
      // A jar's Class-Path would lead nowhere in a cell. A build lists all that it needs itself.
      entries = named.declared().isEmpty() ? ExecutableJar.withClassPaths(entries) : entries;
      shipment = new Shipment(entries, named.declared(), recipes, cache);
    } catch (InputException e) {
      throw named.error("" + e.getMessage());
    }
    replaced = binding == null ? new Globs(List.of()) : binding.own().entries();
    hidden = binding != null ? replaced : shipment.entriesOfBindings();
    List<Path> kept = entries.stream().filter(entry -> !isOf(binding, entry)).toList();
    classes = binding == null ? ClassPath.hidingInJars(kept, hidden) : new ClassPath(kept, hidden);
    for (Path entry : kept) {
      addToClassPath(entry, named, binding != null && shipment.holdsPartOf(entry, binding));
    }
    if (files.isEmpty() && layers.isEmpty()) {
      throw named.error("the class path holds no files.");
    }
    Map<String, String> texts = addData(program.files());
    if (!files.isEmpty() || !texts.isEmpty()) {
      layers.add(layerOf(files, texts));
    }
  }

  /** Lowest first. */
  public List<LocalPlan> layers() {
    return layers;
  }

  /** The SHA-256 of each file, by its path in the cell. */
  Map<String, String> checksums() {
    Map<String, String> all = new HashMap<>();
    layers.forEach(layer -> all.putAll(layer.checksums()));
    return all;
  }

  public Shipment shipment() {
    return shipment;
  }

  /** The path in the cell of one of these files. */
  public String placeOf(Path file) {
    return Objects.requireNonNull(places.get(file));
  }

  /** The entries that are a binding's. Their code is not followed. */
  public Globs ofBindings() {
    return hidden;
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

  private boolean isOf(@Nullable Binding binding, Path entry) {
    return binding != null
        && shipment
            .declared(entry)
            .filter(jar -> binding.ownsArtifact(jar.group(), jar.artifact()))
            .isPresent();
  }

  private void addToClassPath(Path entry, LocalFiles named, boolean holdsBinding)
      throws IOException {
    String name = String.valueOf(entry.getFileName()).replace(':', '_');
    boolean large =
        Files.isRegularFile(entry)
            && Files.size(entry) >= MavenRepository.LARGE_JAR
            && layers.size() < MOST_LARGE_JARS;
    String path =
        large
            ? LARGE_JARS + new Checksums(cache).of(entry).substring(0, 12) + "/" + name
            : HOME + "classpath/" + inCell.size() + "/" + name;
    boolean repeated = inCell.contains(path);
    inCell.add(path);
    if (repeated) {
      places.put(entry, path);
      return;
    }
    add(path, entry, named);
    if (holdsBinding) {
      bundlingBinding.add(path);
    }
    if (large) {
      files.remove(path);
      layers.add(layerOf(Map.of(path, entry), Map.of()));
    } else if (Files.isDirectory(entry)) {
      files
          .keySet()
          .removeIf(f -> f.startsWith(path + "/") && replaced.test(f.substring(path.length() + 1)));
    }
  }

  /** Returns the lists of the folders that the harness has to make, as files to add. */
  private Map<String, String> addData(LocalFiles named) throws IOException {
    var emptyFolders = new StringBuilder();
    var classFolders = new StringBuilder();
    for (Path found : named.find()) {
      String name = named.name(found);
      int onClassPath = Files.isDirectory(found) ? classes.entries().indexOf(found) : -1;
      if (onClassPath >= 0) {
        // The harness takes it from there, so that the layer holds it once.
        classFolders.append(inCell.get(onClassPath)).append('\t').append(name).append('\n');
        continue;
      }
      for (Path folder : add(HOME + "files/" + name, found, named)) {
        emptyFolders.append(within(name, found.relativize(folder))).append('\n');
      }
    }
    Map<String, String> texts = new LinkedHashMap<>();
    texts.put(HOME + "empty-folders", emptyFolders.toString());
    texts.put(HOME + "class-folders", classFolders.toString());
    texts.values().removeIf(String::isEmpty);
    return texts;
  }

  private LocalPlan layerOf(Map<String, Path> content, Map<String, String> texts)
      throws IOException {
    content.forEach((place, file) -> places.putIfAbsent(file, place));
    Set<String> stripped = new HashSet<>(bundlingBinding);
    stripped.retainAll(content.keySet());
    return new LocalPlan(
        content, texts, stripped, stripped.isEmpty() ? new Globs(List.of()) : replaced, cache);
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
