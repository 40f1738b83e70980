package org.envmatrix.project.classes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.commons.io.IOUtils;
import org.envmatrix.binary.ClassFile;

/** Jars and folders of classes on this machine. Each is read only as far as it is asked. */
public final class ClassPath implements Closeable {
  private static final String CLASS = ".class";

  private final List<Path> entries;
  private final BiPredicate<Path, String> hidden;
  private final Map<Path, Optional<ZipFile>> jars = new HashMap<>();
  private final Map<String, Optional<ClassFile>> classes = new HashMap<>();

  /**
   * @param hidden the paths inside the entries that count as absent
   */
  public ClassPath(List<Path> entries, Predicate<String> hidden) {
    this(entries, (entry, path) -> hidden.test(path));
  }

  private ClassPath(List<Path> entries, BiPredicate<Path, String> hidden) {
    this.entries = entries;
    this.hidden = hidden;
  }

  public ClassPath(Path... entries) {
    this(List.of(entries), path -> false);
  }

  /** The same where folders hide nothing, as the user's classes may lie in a binding's package. */
  public static ClassPath hidingInJars(List<Path> entries, Predicate<String> hidden) {
    return new ClassPath(entries, (entry, path) -> hidden.test(path) && !Files.isDirectory(entry));
  }

  public static String pathOf(String className) {
    return className.replace('.', '/') + CLASS;
  }

  /** Other entries, in which the same paths count as absent. */
  public ClassPath with(List<Path> others) {
    return new ClassPath(others, hidden);
  }

  public List<Path> entries() {
    return entries;
  }

  /** Empty also for a damaged class, of which the JVM will complain if the program needs it. */
  public Optional<ClassFile> find(String className) {
    try {
      return classes.computeIfAbsent(
          className, name -> read(pathOf(name)).findFirst().map(ClassFile::read));
    } catch (IllegalArgumentException damaged) {
      return Optional.empty();
    }
  }

  /** Whether a class is the user's and no dependency's: it lies in a folder, or beside this one. */
  public boolean isOwn(String className, String mainOrTest) {
    Optional<Path> entry = entryOf(className);
    return entry.filter(Files::isDirectory).isPresent() || entry.equals(entryOf(mainOrTest));
  }

  /** The jar or folder from which a class would be loaded. */
  public Optional<Path> entryOf(String className) {
    return entries.stream().filter(entry -> read(entry, pathOf(className)).isPresent()).findFirst();
  }

  /** The classes that a {@code ServiceLoader} would find for this type. */
  List<String> providers(String service) {
    return read("META-INF/services/" + service)
        .flatMap(bytes -> new String(bytes, UTF_8).lines())
        .map(line -> line.replaceFirst("#.*", "").strip())
        .toList();
  }

  public Optional<String> manifestValue(Path entry, String name) throws IOException {
    byte[] manifest = read(entry, JarFile.MANIFEST_NAME).orElse(new byte[0]);
    return Optional.ofNullable(
            new Manifest(new ByteArrayInputStream(manifest)).getMainAttributes().getValue(name))
        .map(String::strip);
  }

  /** The names of the classes in one of the entries. */
  public List<String> classesIn(Path entry) {
    return pathsIn(entry).stream()
        .filter(
            path ->
                path.endsWith(CLASS) && !path.startsWith("META-INF/") && !hidden.test(entry, path))
        .map(path -> path.substring(0, path.length() - CLASS.length()).replace('/', '.'))
        .toList();
  }

  public List<String> pathsIn(Path entry) {
    if (!Files.isDirectory(entry)) {
      return jar(entry).stream().flatMap(ZipFile::stream).map(ZipEntry::getName).sorted().toList();
    }
    try (Stream<Path> tree = Files.walk(entry, FileVisitOption.FOLLOW_LINKS)) {
      return tree.map(file -> entry.relativize(file).toString().replace('\\', '/'))
          .sorted()
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The file's content in each entry that has it, in order. */
  public Stream<byte[]> read(String path) {
    return entries.stream()
        .flatMap(entry -> read(entry, path).filter(any -> !hidden.test(entry, path)).stream());
  }

  public Optional<byte[]> read(Path entry, String path) {
    try {
      ZipFile jar = jar(entry).orElse(null);
      if (jar == null) {
        Path file = entry.resolve(path);
        return Files.isRegularFile(file) ? Optional.of(Files.readAllBytes(file)) : Optional.empty();
      } else if (jar.getEntry(path) == null) {
        return Optional.empty();
      }
      try (InputStream in = jar.getInputStream(jar.getEntry(path))) {
        return Optional.of(in.readAllBytes());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Optional<ZipFile> jar(Path entry) {
    return jars.computeIfAbsent(entry, ClassPath::open);
  }

  private static Optional<ZipFile> open(Path entry) {
    try {
      return Files.isRegularFile(entry)
          ? Optional.of(new ZipFile(entry.toFile()))
          : Optional.empty();
    } catch (IOException e) {
      throw new UncheckedIOException(new IOException(entry.getFileName() + " is not a jar", e));
    }
  }

  /** The classes read so far stay, and a later question opens the jars again. */
  @Override
  public void close() {
    jars.values().forEach(jar -> jar.ifPresent(IOUtils::closeQuietly));
    jars.clear();
  }
}
