package org.envmatrix.engine.docker;

import com.github.dockerjava.api.command.CreateContainerCmd;
import com.github.dockerjava.api.exception.ConflictException;
import com.github.dockerjava.api.exception.DockerException;
import com.github.dockerjava.api.model.Frame;
import com.github.dockerjava.api.model.StreamType;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.RejectedExecutionException;
import java.util.regex.Pattern;
import org.envmatrix.Workers;
import org.envmatrix.engine.BoundedOutput;
import org.envmatrix.engine.EngineException;
import org.envmatrix.engine.Launch;
import org.envmatrix.engine.Observation;
import org.envmatrix.engine.Observation.Ending;
import org.jspecify.annotations.Nullable;

/** One container's life. A cell takes four requests: create, attach, events and start. */
final class Container implements AutoCloseable {

  final String name = "envmatrix-" + UUID.randomUUID();
  private final Daemon daemon;
  private boolean gone;

  Container(Daemon daemon) {
    this.daemon = daemon;
  }

  /** Returns false if the daemon lacks the image. This request never pulls. */
  boolean create(CreateContainerCmd request) throws EngineException, InterruptedException {
    var creation = daemon.begin(() -> Daemon.unlessAbsent(request.withName(name)).isPresent());
    try {
      return daemon.await("create the container", creation, Daemon.PATIENCE);
    } catch (InterruptedException e) {
      // A container can be removed only once it exists.
      daemon.await("create the container", creation, Daemon.PATIENCE);
      throw e;
    }
  }

  Observation run(Launch launch) throws EngineException, InterruptedException {
    var output = new BoundedOutput(launch.limits().outputBytes());
    // The empty input stays open for as long as this connection does.
    try (var streams = attach(InputStream.nullInputStream(), output, output);
        var events = new ContainerEvents(daemon, name)) {
      start(streams);
      long started = System.nanoTime();
      // The kill fails if the container has just ended by itself.
      boolean timedOut =
          !events.reply.endsWithin(launch.limits().millis())
              && daemon.attempt("stop the container", daemon.client.killContainerCmd(name));
      int status = events.exitStatus();
      gone = true;
      long ended = daemon.await("pass on the container's output", streams.ended, Daemon.PATIENCE);
      long millis = Math.max(1, (ended - started) / 1_000_000);
      if (timedOut) {
        return new Observation(Ending.TIMEOUT, Observation.KILLED, output.text(), millis);
      }
      checkOwnEnd(events, launch, output.text());
      Ending ending = status != 0 && events.outOfMemory() ? Ending.OUT_OF_MEMORY : Ending.EXITED;
      return new Observation(ending, status, output.text(), millis);
    }
  }

  private static void checkOwnEnd(ContainerEvents events, Launch launch, String output)
      throws EngineException, InterruptedException {
    if (events.killed()) {
      throw new EngineException(
          "The container was killed from outside (exit status " + events.exitStatus() + ").",
          "Run again, when nothing else stops containers or the daemon.");
    }
    // runc reports a successful start before it executes the command.
    String exec = "(exec " + Pattern.quote(launch.command().get(0)) + "|standard_init_linux.go)";
    if (output.matches(exec + ":.*\n")) {
      throw new EngineException(
          "Docker could not start the container: " + output.strip(),
          "Check that the image has that program and its loader, for Linux x86-64.");
    }
  }

  StreamedReply<Frame> attach(@Nullable InputStream in, OutputStream out, OutputStream err) {
    var streams =
        new StreamedReply<Frame>(
            frame -> {
              (frame.getStreamType() == StreamType.STDERR ? err : out).write(frame.getPayload());
              return true;
            });
    var request = daemon.client.attachContainerCmd(name).withFollowStream(true);
    return (in == null ? request : request.withStdIn(in))
        .withStdOut(true)
        .withStdErr(true)
        .exec(streams);
  }

  /** Starts it once these streams are attached, so that none of its output is lost. */
  void start(StreamedReply<Frame> streams) throws EngineException, InterruptedException {
    // Podman sets a container up as it attaches. docker-java drops its reason for failing, which
    // the start then gives again.
    daemon.await(
        "watch the container", streams.begun.handle((open, failure) -> true), Daemon.PATIENCE);
    daemon.ask("start the container", daemon.client.startContainerCmd(name)::exec);
    daemon.await("watch the container", streams.begun, Daemon.PATIENCE);
  }

  /** Removes the container if it is still there, even when this thread has been interrupted. */
  @Override
  public void close() {
    if (!gone) {
      Workers.despiteInterrupt(this::removeQuietly);
    }
  }

  private void removeQuietly() throws InterruptedException {
    try {
      daemon.await("clean up", daemon.begin(() -> remove(daemon, name)), Duration.ofSeconds(20));
    } catch (EngineException | RejectedExecutionException e) {
      // The caller is reporting the first trouble, and a later sweep finds the container.
    }
  }

  /** Returns whether this call removed it. */
  static boolean remove(Daemon daemon, String id) throws InterruptedException {
    try {
      daemon.client.removeContainerCmd(id).withForce(true).withRemoveVolumes(true).exec();
      return true;
    } catch (ConflictException underWay) {
      try (var events = new ContainerEvents(daemon, id)) {
        events.reply.endsWithin(Duration.ofSeconds(10).toMillis());
      }
      return false;
    } catch (DockerException e) {
      return false;
    }
  }
}
