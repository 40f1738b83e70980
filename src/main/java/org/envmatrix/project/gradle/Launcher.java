package org.envmatrix.project.gradle;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.SystemUtils;
import org.envmatrix.InputException;
import org.envmatrix.ShellWords;

/**
 * The script that starts Gradle for a build: its wrapper, or else the one on PATH.
 *
 * @param root the top of the build
 */
record Launcher(Path root, Map<String, String> env) {
  private static final String ENDING = SystemUtils.IS_OS_WINDOWS ? ".bat" : "";

  /** The start of a command line. */
  List<String> command() throws IOException {
    if (usesWrapper()) {
      // An archive or a checkout may have lost the right to execute.
      return Files.isExecutable(wrapper())
          ? List.of("" + wrapper())
          : List.of("sh", "" + wrapper());
    }
    Path installed =
        onPath()
            .orElseThrow(
                () ->
                    new InputException(
                        "%s is a Gradle build without a wrapper, and there is no gradle on PATH. Install Gradle 7 or later."
                            .formatted(root)));
    return List.of("" + installed.toRealPath());
  }

  /** The same as the user types it in the current folder. */
  String typed() throws IOException {
    Path here = Path.of("").toAbsolutePath();
    Path top = root.startsWith(here) ? here.relativize(root) : root;
    boolean atTop = root.equals(here);
    Path script = (atTop ? Path.of(".") : top).resolve(wrapper().getFileName());
    return (usesWrapper() ? ShellWords.quote("" + script) : "gradle")
        + (atTop ? "" : " -p " + ShellWords.quote("" + top));
  }

  /** Whether starting it would first fetch a release of Gradle from the network. */
  boolean hasToDownload() throws IOException {
    return usesWrapper() && !isDownloaded() && !distribution().startsWith("file:");
  }

  Path userHome() {
    String chosen = env.getOrDefault("GRADLE_USER_HOME", "");
    return chosen.isEmpty()
        ? Path.of(System.getProperty("user.home"), ".gradle")
        : Path.of(chosen).toAbsolutePath();
  }

  /** The folder into which the gradle on PATH was unpacked. */
  Optional<Path> installation() throws IOException {
    Optional<Path> program = onPath();
    return program.isEmpty()
        ? program
        : Optional.of(program.get().toRealPath().resolve("../..").normalize());
  }

  /** A user who has never fetched the wrapper's Gradle, and builds with their own, is followed. */
  private boolean usesWrapper() throws IOException {
    return Files.isRegularFile(wrapper())
        && Files.isRegularFile(root.resolve("gradle/wrapper/gradle-wrapper.jar"))
        && (isDownloaded() || !installedOneHasRunHere());
  }

  /** Each release of Gradle leaves a folder of its name in the build. */
  private boolean installedOneHasRunHere() throws IOException {
    Optional<Path> lib = installation().map(home -> home.resolve("lib"));
    return lib.isPresent()
        && children(root.resolve(".gradle"))
            .anyMatch(
                used ->
                    Files.exists(lib.get().resolve("gradle-launcher-" + used.getName() + ".jar")));
  }

  private boolean isDownloaded() throws IOException {
    String name = FilenameUtils.getBaseName(distribution());
    return Stream.of(userHome(), root)
        .flatMap(base -> children(base.resolve("wrapper/dists").resolve(name)))
        .anyMatch(folder -> new File(folder, name + ".zip.ok").exists());
  }

  private String distribution() throws IOException {
    return PropertyFiles.read(root.resolve("gradle/wrapper/gradle-wrapper.properties"))
        .getProperty("distributionUrl", "")
        .replaceFirst("\\?.*", "");
  }

  private Path wrapper() {
    return root.resolve("gradlew" + ENDING);
  }

  /** Windows spells the variable Path. */
  private Optional<Path> onPath() {
    return Stream.of(
            env.getOrDefault("PATH", env.getOrDefault("Path", "")).split(File.pathSeparator))
        .filter(folder -> !folder.isEmpty())
        .map(folder -> new File(folder, "gradle" + ENDING))
        .filter(file -> file.isFile() && file.canExecute())
        .map(File::toPath)
        .findFirst();
  }

  private static Stream<File> children(Path folder) {
    return Stream.ofNullable(folder.toFile().listFiles()).flatMap(Stream::of);
  }
}
