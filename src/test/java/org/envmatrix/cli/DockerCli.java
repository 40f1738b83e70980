package org.envmatrix.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.envmatrix.Services;

/** The real docker command, on the tests' daemon. */
final class DockerCli {
  private DockerCli() {}

  /** Returns both streams of a command that succeeded. */
  static String run(Object... arguments) throws IOException, InterruptedException {
    return endingWith(0, arguments);
  }

  static String endingWith(int status, Object... arguments)
      throws IOException, InterruptedException {
    var command = new ArrayList<>(List.of("docker", "--host", Services.dockerHost()));
    Stream.of(arguments).map(String::valueOf).forEach(command::add);
    Process docker = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(docker.getInputStream().readAllBytes(), UTF_8);
    assertThat(docker.waitFor()).as(output).isEqualTo(status);
    return output;
  }
}
