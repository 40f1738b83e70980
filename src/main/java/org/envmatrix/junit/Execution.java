package org.envmatrix.junit;

import com.github.dockerjava.api.DockerClient;
import com.github.dockerjava.api.async.ResultCallback;
import com.github.dockerjava.api.model.Frame;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.envmatrix.engine.BoundedOutput;
import org.envmatrix.engine.Limits;
import org.envmatrix.engine.Observation;
import org.envmatrix.engine.Observation.Ending;
import org.envmatrix.image.plan.Program;
import org.testcontainers.containers.GenericContainer;

/** A command in a running container, with a cell's limits on time and output. */
final class Execution {

  private Execution() {}

  /** Those that the container has may have been changed by its user. */
  private static List<String> variablesBeyond(GenericContainer<?> container, Program program) {
    return program.environment().entrySet().stream()
        .filter(variable -> !container.getEnvMap().containsKey(variable.getKey()))
        .map(variable -> variable.getKey() + "=" + variable.getValue())
        .toList();
  }

  /** A command that passes its time limit lives on until the container stops. */
  static Observation observe(GenericContainer<?> container, Program program, Limits limits)
      throws InterruptedException {
    if (container.getContainerId() == null) {
      throw new IllegalStateException("Start the container first.");
    }
    DockerClient docker = container.getDockerClient();
    String id =
        docker
            .execCreateCmd(container.getContainerId())
            .withAttachStdout(true)
            .withAttachStderr(true)
            .withCmd(program.command().toArray(String[]::new))
            .withEnv(variablesBeyond(container, program))
            .exec()
            .getId();
    var output = new BoundedOutput(limits.outputBytes());
    long start = System.nanoTime();
    try (var stream =
        new ResultCallback.Adapter<Frame>() {
          @Override
          public void onNext(Frame frame) {
            output.write(frame.getPayload(), 0, frame.getPayload().length);
          }
        }) {
      docker.execStartCmd(id).exec(stream);
      if (!stream.awaitCompletion(limits.millis(), TimeUnit.MILLISECONDS)) {
        return new Observation(Ending.TIMEOUT, Observation.KILLED, output.text(), limits.millis());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    long millis = (System.nanoTime() - start) / 1_000_000;
    Long status = docker.inspectExecCmd(id).exec().getExitCodeLong();
    return new Observation(
        Ending.EXITED,
        status == null ? Observation.KILLED : status.intValue(),
        output.text(),
        millis);
  }
}
