package org.envmatrix.project;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** An installed Gradle, and a user who has nothing of their own in its home. */
public final class RealGradle {
  public final Map<String, String> env = new HashMap<>(System.getenv());
  private final Path program;

  private RealGradle(Path program, Path home) {
    this.program = program;
    env.put("PATH", program.getParent() + File.pathSeparator + env.get("PATH"));
    env.put("GRADLE_USER_HOME", home.toString());
    // Each JVM lives for seconds.
    env.put("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC");
  }

  /** The one that .ci/with-services installs. Without it, the calling test is skipped. */
  public static RealGradle newest(Path home) {
    return named("ENVMATRIX_GRADLE", home);
  }

  static RealGradle oldest(Path home) {
    return named("ENVMATRIX_OLD_GRADLE", home);
  }

  private static RealGradle named(String variable, Path home) {
    String program = System.getenv(variable);
    return program == null
        ? abort(variable + " is not set. Run the tests through .ci/with-services.")
        : new RealGradle(Path.of(program), home);
  }

  /** Takes the shell's tools from its start script, so that asking Gradle is seen at once. */
  void failToStart() {
    env.put("PATH", program.getParent().toString());
  }

  public void run(SmallProject project, String... arguments)
      throws IOException, InterruptedException {
    Path log = Files.createTempFile("gradle", ".log");
    List<String> command =
        Stream.concat(Stream.of("" + program, "--no-daemon"), Stream.of(arguments)).toList();
    var builder = new ProcessBuilder(command).directory(project.folder().toFile());
    builder.environment().putAll(env);
    int status = builder.redirectErrorStream(true).redirectOutput(log.toFile()).start().waitFor();
    String said = Files.readString(log);
    Files.delete(log);
    assertThat(status).as(said).isZero();
  }
}
