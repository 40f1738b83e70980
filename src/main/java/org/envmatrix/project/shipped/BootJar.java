package org.envmatrix.project.shipped;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.commons.io.FileUtils;
import org.envmatrix.binary.ClassFile;
import org.envmatrix.project.classes.ClassPath;
import org.envmatrix.project.classes.JavaSource;
import org.envmatrix.project.classes.ProgramUse;
import org.envmatrix.storage.Cache;
import org.envmatrix.storage.Scratch;

/**
 * A jar of Spring Boot's, whose main class only launches the classes and jars inside it.
 *
 * @param startClass the application's own main class
 */
public record BootJar(Path file, String startClass) {
  /** Empty for any other jar. */
  public static Optional<BootJar> of(ExecutableJar jar) {
    return Optional.of(jar.value("Start-Class"))
        .filter(name -> !name.isEmpty())
        .map(name -> new BootJar(jar.file(), name));
  }

  /** What a main class uses. For such a launcher, that is what its application uses. */
  public static ProgramUse useOf(
      ClassPath classes, List<JavaSource> sources, String main, Cache cache) throws IOException {
    Optional<Path> home = classes.entryOf(main).filter(Files::isRegularFile);
    BootJar jar =
        home.isEmpty()
            ? null
            : Optional.of(ExecutableJar.read(home.get()))
                .filter(any -> any.mainClass().equals(main))
                .flatMap(BootJar::of)
                .orElse(null);
    if (jar == null) {
      return ProgramUse.ofMain(classes, sources, main);
    }
    try (Scratch scratch = cache.scratch()) {
      List<Path> entries = new ArrayList<>(classes.entries());
      entries.addAll(jar.unpackInto(scratch.path()));
      try (ClassPath launched = classes.with(entries)) {
        return ProgramUse.ofMain(launched, sources, jar.startClass);
      }
    }
  }

  /** The oldest Java that runs the application, or 0. */
  public int java() {
    try (var jar = new ClassPath(file)) {
      return Stream.of("BOOT-INF.classes.", "WEB-INF.classes.")
          .flatMap(folder -> jar.find(folder + startClass).stream())
          .mapToInt(ClassFile::java)
          .max()
          .orElse(0);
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
}
