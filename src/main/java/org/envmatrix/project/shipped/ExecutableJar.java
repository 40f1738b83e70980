package org.envmatrix.project.shipped;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.StringUtils;
import org.envmatrix.InputException;
import org.envmatrix.binary.ClassFile;
import org.envmatrix.project.classes.ClassPath;
import org.envmatrix.project.classes.JavaSource;
import org.envmatrix.project.classes.ProgramUse;
import org.envmatrix.storage.Cache;
import org.envmatrix.storage.Scratch;

/** What {@code java -jar} takes from a jar's manifest, and what Spring Boot's launcher adds. */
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

  private List<Path> classPath() {
    List<Path> entries = new ArrayList<>();
    for (String entry : words("Class-Path")) {
      try {
        URI named = file.toUri().resolve(entry);
        if ("file".equals(named.getScheme())
            && !entry.matches("\\./?")
            && Files.exists(Path.of(named))) {
          entries.add(Path.of(named));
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

  /** The application's class in a jar of Spring Boot's, whose main class is only a launcher. */
  private Optional<String> startClass() {
    return Optional.of(value("Start-Class")).filter(name -> !name.isEmpty());
  }

  /** The oldest Java that runs that class, or 0. */
  public int javaOfApplication() {
    try (var jar = new ClassPath(file)) {
      return startClass().stream()
          .flatMap(name -> Stream.of("BOOT-INF.classes." + name, "WEB-INF.classes." + name))
          .flatMap(name -> jar.find(name).stream())
          .mapToInt(ClassFile::java)
          .max()
          .orElse(0);
    }
  }

  /** What a main class uses. For Spring Boot's launcher, that is what its application uses. */
  public static ProgramUse useOf(
      ClassPath classes, List<JavaSource> sources, String main, Cache cache) throws IOException {
    Optional<Path> home = classes.entryOf(main).filter(Files::isRegularFile);
    ExecutableJar jar = home.isPresent() ? read(home.get()) : null;
    if (jar == null || !jar.mainClass().equals(main) || jar.startClass().isEmpty()) {
      return ProgramUse.ofMain(classes, sources, main);
    }
    try (Scratch scratch = cache.scratch()) {
      List<Path> entries = new ArrayList<>(classes.entries());
      entries.addAll(jar.unpackInto(scratch.path()));
      try (ClassPath launched = classes.with(entries)) {
        return ProgramUse.ofMain(launched, sources, jar.startClass().get());
      }
    }
  }

  /** Unpacks the classes and jars that the launcher loads, and lists them in order. */
  private List<Path> unpackInto(Path folder) throws IOException {
    List<Path> entries = new ArrayList<>(List.of(folder.resolve("classes")));
    try (var jar = new ZipFile(file.toFile())) {
      for (ZipEntry entry : Collections.list(jar.entries())) {
        String name = entry.getName().replaceFirst("^(BOOT|WEB)-INF/", "");
        Path copy = folder.resolve(name).normalize();
        boolean isJar = name.matches("lib[^/]*/[^/]+\\.jar");
        if (!name.equals(entry.getName())
            && !entry.isDirectory()
            && (isJar || copy.startsWith(entries.get(0)))) {
          FileUtils.copyInputStreamToFile(jar.getInputStream(entry), copy.toFile());
          if (isJar) {
            entries.add(copy);
          }
        }
      }
    }
    return entries;
  }

  private List<String> words(String key) {
    return List.of(StringUtils.split(value(key)));
  }

  private String value(String key) {
    return StringUtils.stripToEmpty(manifest.getValue(key));
  }
}
