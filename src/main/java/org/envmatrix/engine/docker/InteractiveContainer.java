package org.envmatrix.engine.docker;

import com.github.dockerjava.api.exception.DockerException;
import com.github.dockerjava.transport.DockerHttpClient.Request;
import com.github.dockerjava.transport.DockerHttpClient.Response;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import org.envmatrix.engine.EngineException;
import org.envmatrix.engine.Interactive;
import org.envmatrix.engine.docker.RawTerminal.Size;
import org.jspecify.annotations.Nullable;

/** Runs a container on the user's own streams or terminal, for the command {@code shell}. */
record InteractiveContainer(Daemon daemon, Container container, Interactive.Streams user) {
  private static final Duration LOOK_AT_WINDOW = Duration.ofSeconds(1);

  /**
   * The usual keys for leaving a container begin with Ctrl-P, which a shell needs. docker-java
   * cannot name others.
   */
  private static final String INPUT = "/attach?stream=1&stdin=1&detachKeys=ctrl-%5E,ctrl-%5E";

  int run() throws EngineException, InterruptedException {
    try (var output = container.attach(null, user.out(), user.err());
        var events = new ContainerEvents(daemon, container.name);
        RawTerminal terminal = user.terminal() ? new RawTerminal() : null) {
      container.start(output);
      Size size = resize(terminal, null);
      var ended = new CountDownLatch(1);
      var typing = Request.builder().method("POST").hijackedInput(typed(ended));
      String path = "/containers/" + container.name + INPUT;
      Response input = daemon.ask("pass on the input", () -> daemon.send(path, typing));
      // docker-java cannot close half a connection, so the input has a whole one to itself.
      Future<Boolean> closing = daemon.begin(() -> closeAfter(ended, input));
      try {
        while (!events.reply.endsWithin(LOOK_AT_WINDOW.toMillis())) {
          size = resize(terminal, size);
        }
      } finally {
        closing.cancel(true);
      }
      daemon.await("pass on the container's output", output.ended, ImageTransfer.PATIENCE);
      return events.exitStatus();
    } catch (IOException e) {
      throw new EngineException(
          "The terminal cannot be set up: " + e.getMessage(), "Install stty, or pipe commands in.");
    }
  }

  private InputStream typed(CountDownLatch ended) {
    return new FilterInputStream(user.in()) {
      @Override
      public int read(byte[] bytes, int offset, int length) throws IOException {
        int count = super.read(bytes, offset, length);
        if (count < 0) {
          ended.countDown();
        }
        return count;
      }
    };
  }

  private static boolean closeAfter(CountDownLatch ended, Response input)
      throws InterruptedException {
    try (input) {
      ended.await();
      return true;
    }
  }

  private @Nullable Size resize(@Nullable RawTerminal terminal, @Nullable Size known)
      throws IOException {
    Size size = terminal == null ? null : terminal.size();
    if (size != null && !size.equals(known)) {
      try {
        var request = daemon.client.resizeContainerCmd(container.name);
        request.withSize(size.rows(), size.columns()).exec();
      } catch (DockerException e) {
        // The container has just ended.
      }
    }
    return size;
  }
}
