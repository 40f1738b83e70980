package org.envmatrix.project.gradle;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.envmatrix.InputException;
import org.envmatrix.redact.Redaction;
import org.envmatrix.storage.Json;
import org.envmatrix.storage.Scratch;

/** One start of Gradle, with a private folder for the init scripts and what they write. */
final class GradleRun implements AutoCloseable {
  /** The scripts need every project configured, in a JVM that has cached nothing and then ends. */
  private static final List<String> OPTIONS =
      List.of(
          "--no-daemon",
          "--no-configuration-cache",
          "--no-configure-on-demand",
          "--no-build-cache",
          "--no-scan",
          "-Dorg.gradle.unsafe.isolated-projects=false",
          "--warning-mode=none",
          "--console=plain",
          "--quiet");

  private static final Pattern REPORT =
      Pattern.compile("(?s)\\* (?:Where|What went wrong):(.*?)(\\* Try:|$)");

  /** Java repeats the options that it takes from a variable, which may hold a secret. */
  private static final Pattern NOISE =
      Pattern.compile("|at .*|\\.\\.\\. .*|\\* What went wrong:|(NOTE: )?Picked up .*");

  private static final int MOST_LINES = 12;

  private final Launcher launcher;
  private final boolean offline;
  private final Scratch scratch;

  GradleRun(Launcher launcher, boolean offline) throws IOException {
    this.launcher = launcher;
    this.offline = offline;
    scratch = new Scratch(Files.createTempDirectory("envmatrix-gradle"));
  }

  /** For a script that takes one. */
  void ask(Object question) throws IOException {
    Json.write(scratch.path().resolve("question.json"), question);
  }

  /** Runs the tasks of the project in that folder and of those below it. False if Gradle fails. */
  boolean run(Path folder, List<String> scripts, List<String> tasks) throws IOException {
    if (offline && launcher.hasToDownload()) {
      throw new InputException(
          "The wrapper of %s has yet to download Gradle, which --offline forbids. Run: %s testClasses"
              .formatted(launcher.root(), launcher.typed()));
    }
    var builder = new ProcessBuilder(new ArrayList<>(launcher.command()));
    builder.command().addAll(OPTIONS);
    builder.command().addAll(offline ? List.of("--offline") : List.of());
    for (String script : scripts) {
      Path copy = scratch.path().resolve(script);
      Files.write(copy, IOUtils.toByteArray(GradleRun.class.getResource(script)));
      builder.command().addAll(List.of("--init-script", copy.toString()));
    }
    builder.command().addAll(tasks);
    builder.environment().clear();
    builder.environment().putAll(launcher.env());
    builder.environment().put("ENVMATRIX_ANSWERS", scratch.path().toString());
    builder.environment().put("ENVMATRIX_OTHER_PLATFORM", "" + !isLikeACell());
    builder.directory(folder.toFile()).redirectErrorStream(true).redirectOutput(log().toFile());
    return succeeds(builder.start());
  }

  /** The files with this ending that the scripts wrote. */
  <T> List<T> answers(String ending, Class<T> type) throws IOException {
    List<T> answers = new ArrayList<>();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(scratch.path(), "*." + ending)) {
      for (Path file : files) {
        answers.add(Json.MAPPER.readValue(file.toFile(), type));
      }
    }
    return answers;
  }

  /** Why the run failed, in Gradle's words. */
  InputException failure() throws IOException {
    String log = Redaction.anywhere().text(new String(Files.readAllBytes(log()), UTF_8));
    Matcher report = REPORT.matcher(log);
    boolean started = report.find();
    String said =
        (started ? report.group(1) : log)
            .lines()
            .map(String::strip)
            .filter(line -> !NOISE.matcher(line).matches())
            .limit(MOST_LINES)
            .collect(joining(" "));
    return new InputException(
        !started && log.contains("org.gradle.wrapper.Install")
            ? "The wrapper of %s cannot download Gradle: %s. Run '%s testClasses' where it can, or build with a gradle on your PATH, which envmatrix then uses too."
                .formatted(launcher.root(), said, launcher.typed())
            : "Gradle cannot read %s: %s '%s testClasses' has to work first, with Gradle 7 or later."
                .formatted(launcher.root(), said.replaceFirst("\\.?$", "."), launcher.typed()));
  }

  private static boolean succeeds(Process gradle) throws IOException {
    try {
      gradle.getOutputStream().close();
      return gradle.waitFor() == 0;
    } catch (InterruptedException e) {
      gradle.descendants().forEach(ProcessHandle::destroy);
      gradle.destroy();
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Interrupted");
    }
  }

  private static boolean isLikeACell() {
    return (System.getProperty("os.name") + " " + System.getProperty("os.arch"))
        .equals("Linux amd64");
  }

  private Path log() {
    return scratch.path().resolve("log");
  }

  @Override
  public void close() throws IOException {
    scratch.close();
  }
}
