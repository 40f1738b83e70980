package org.envmatrix.project.shipped;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import java.util.zip.ZipException;
import org.apache.commons.lang3.StringUtils;
import org.envmatrix.InputException;

/** What {@code java -jar} takes from a jar's manifest. */
public record ExecutableJar(Path file, Attributes manifest) {
  public static ExecutableJar read(Path file) throws IOException {
    try (var jar = new JarFile(file.toFile(), false)) {
      Manifest manifest = jar.getManifest();
      return new ExecutableJar(
          file, manifest == null ? new Attributes() : manifest.getMainAttributes());
    } catch (ZipException e) {
      throw new InputException(file.getFileName() + " is not a jar, or is damaged.", e);
    }
  }

  /** Empty if it names none. */
  public String mainClass() {
    return value("Main-Class");
  }

  /**
   * These entries, each followed by what its manifest's Class-Path names, as Java would have it.
   */
  public static List<Path> withClassPaths(List<Path> entries) throws IOException {
    Set<Path> all = new LinkedHashSet<>();
    addWithClassPaths(entries, all);
    return List.copyOf(all);
  }

  private static void addWithClassPaths(List<Path> entries, Set<Path> all) throws IOException {
    for (Path entry : entries) {
      if (all.add(entry) && Files.isRegularFile(entry)) {
        addWithClassPaths(read(entry).classPath(), all);
      }
    }
  }

  /** The jars that its Class-Path names, and the folders below its own. */
  private List<Path> classPath() {
    return listed().stream()
        .filter(
            entry ->
                Files.isDirectory(entry)
                    ? isBelow(entry)
                    : entry.toString().matches("(?i).*\\.(jar|zip)"))
        .toList();
  }

  /** Whether it also names a folder such as its own, which may hold anything, secrets included. */
  public boolean namesOtherFolders() {
    return listed().stream().anyMatch(entry -> Files.isDirectory(entry) && !isBelow(entry));
  }

  private boolean isBelow(Path folder) {
    Path own = file.toAbsolutePath().normalize().resolveSibling("");
    return folder.startsWith(own) && !folder.equals(own);
  }

  private List<Path> listed() {
    List<Path> entries = new ArrayList<>();
    for (String entry : words("Class-Path")) {
      try {
        URI named = file.toUri().resolve(entry);
        if ("file".equals(named.getScheme()) && Files.exists(Path.of(named))) {
          entries.add(Path.of(named).normalize());
        }
      } catch (IllegalArgumentException e) {
        // Java passes over such an entry too.
      }
    }
    return entries;
  }

  /** The options that do what its manifest does. Java 8 has no use for them. */
  public List<String> moduleOptions() {
    return Stream.of("Add-Opens", "Add-Exports")
        .flatMap(
            key ->
                words(key).stream()
                    .map(
                        name ->
                            "--%s=%s=ALL-UNNAMED".formatted(key.toLowerCase(Locale.ROOT), name)))
        .toList();
  }

  private List<String> words(String key) {
    return List.of(StringUtils.split(value(key)));
  }

  String value(String key) {
    return StringUtils.stripToEmpty(manifest.getValue(key));
  }
}
