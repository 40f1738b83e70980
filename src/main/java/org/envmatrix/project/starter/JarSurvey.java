package org.envmatrix.project.starter;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.envmatrix.InputException;
import org.envmatrix.project.CompiledClasses;
import org.envmatrix.project.shipped.BootJar;
import org.envmatrix.project.shipped.ExecutableJar;

/** Looks through a jar, or a folder of jars, such as Gradle, sbt and Leiningen make. */
final class JarSurvey {
  private static final int DEEPEST_JAR = 4;

  private JarSurvey() {}

  static Survey of(Path path, CudaSigns signs) throws IOException {
    boolean folder = Files.isDirectory(path);
    List<Path> jars = folder ? jarsIn(path) : List.of(path);
    var programs = new ProgramChoice();
    int java = 0;
    try (var classPath =
        signs.new Within(ExecutableJar.withClassPaths(jars), Map.of(), List.of())) {
      for (Path file : jars) {
        // A jar that names its main class is taken at its word.
        ExecutableJar jar = ExecutableJar.read(file);
        programs.addMains(
            classPath,
            jar.mainClass().isEmpty()
                ? CompiledClasses.mains(file, name -> true)
                : List.of(jar.mainClass()));
        java = Math.max(java, BootJar.of(jar).map(BootJar::java).orElse(0));
      }
    }
    List<Path> paths =
        folder ? jars.stream().map(jar -> jar.resolveSibling("*.jar")).distinct().toList() : jars;
    String name = ("" + path.getFileName()).replaceFirst("\\.jar$", "");
    return new Survey(
        name,
        "classpath",
        paths,
        signs,
        programs,
        0,
        Math.max(java, programs.java()),
        List.of(),
        List.of());
  }

  private static List<Path> jarsIn(Path folder) throws IOException {
    try (Stream<Path> tree = Files.walk(folder.toRealPath(), DEEPEST_JAR)) {
      Path real = folder.toRealPath();
      List<Path> jars =
          tree.filter(file -> file.toString().endsWith(".jar") && Files.isRegularFile(file))
              .map(file -> folder.resolve(real.relativize(file)))
              .sorted()
              .toList();
      if (jars.isEmpty()) {
        throw new InputException(folder + " has no build of Maven or Gradle, and no jar.");
      }
      return jars;
    }
  }
}
