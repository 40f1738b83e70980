package org.envmatrix.doctor.machine;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.envmatrix.Workers;
import org.envmatrix.binary.Platform;

/**
 * The machine that is examined. What it will not show counts as absent.
 *
 * @param root the folder that holds {@code etc}, {@code usr} and {@code proc}
 */
public record Machine(Platform platform, Path root, Map<String, String> env) {
  private static final int LONGEST_TEXT = 1 << 16;
  private static final int SECONDS_TO_ANSWER = 20;

  public Machine {
    if (platform.windows()) {
      Map<String, String> anyCase = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
      anyCase.putAll(env);
      env = anyCase;
    }
  }

  /** The folders that a variable such as PATH lists. An empty entry is the current folder. */
  List<Path> folders(String variable) {
    String value = env.getOrDefault(variable, "");
    String list = platform.windows() ? value.replace("\"", "") : value;
    return list.isEmpty()
        ? List.of()
        : Arrays.stream(list.split(platform.windows() ? ";" : "[:;]", -1))
            .flatMap(folder -> path(folder).stream())
            .toList();
  }

  /** Docker and Podman each leave a file that says so. */
  public boolean isContainer() {
    return Files.exists(root.resolve(".dockerenv"))
        || Files.exists(root.resolve("run/.containerenv"));
  }

  public Optional<Path> program(String name) {
    String file = platform.windows() && !name.endsWith(".exe") ? name + ".exe" : name;
    return folders("PATH").stream()
        .map(folder -> folder.resolve(file))
        .filter(program -> Files.isRegularFile(program) && Files.isExecutable(program))
        .findFirst();
  }

  /** What a program prints; empty if it does not start or does not end. */
  static Optional<String> ask(Path program, String... arguments) throws InterruptedException {
    List<String> command =
        Stream.concat(Stream.of(program.toString()), Stream.of(arguments)).toList();
    Process process;
    try {
      process = new ProcessBuilder(command).redirectErrorStream(true).start();
    } catch (IOException e) {
      return Optional.empty();
    }
    var output = Workers.inBackground(() -> process.getInputStream().readNBytes(LONGEST_TEXT));

    try {
      return Optional.of(new String(output.get(SECONDS_TO_ANSWER, TimeUnit.SECONDS), UTF_8));
    } catch (ExecutionException | TimeoutException e) {
      return Optional.empty();
    } finally {
      process.toHandle().destroyForcibly();
    }
  }

  public static Optional<Path> path(String text) {
    try {
      return Optional.of(Path.of(text).toAbsolutePath());
    } catch (InvalidPathException e) {
      return Optional.empty();
    }
  }

  public static List<Path> list(Path folder) {
    try (Stream<Path> files = Files.list(folder)) {
      return files.sorted().toList();
    } catch (IOException | UncheckedIOException e) {
      return List.of();
    }
  }

  /** The beginning of a text file. */
  public static String text(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return new String(in.readNBytes(LONGEST_TEXT), UTF_8);
    } catch (IOException e) {
      return "";
    }
  }

  public static Path real(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException e) {
      return path.toAbsolutePath();
    }
  }

  public static String name(Path path) {
    return String.valueOf(path.getFileName());
  }
}
