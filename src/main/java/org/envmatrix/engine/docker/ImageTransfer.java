package org.envmatrix.engine.docker;

import com.github.dockerjava.api.command.AsyncDockerCmd;
import com.github.dockerjava.api.model.ResponseItem;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.apache.commons.io.IOUtils;
import org.envmatrix.engine.EngineException;
import org.envmatrix.storage.AtomicFile.Content;

/**
 * One long request, which loads, pulls or builds an image and answers with a stream of messages.
 */
final class ImageTransfer<T extends ResponseItem> {
  static final Duration PATIENCE = Duration.ofHours(3);
  private static final int LAST_LINES = 6;

  final StreamedReply<T> reply = new StreamedReply<>(this::take);
  private final List<String> recent = new ArrayList<>();

  static <T extends ResponseItem> void run(
      Daemon daemon, String purpose, AsyncDockerCmd<?, T> request)
      throws EngineException, InterruptedException {
    try (StreamedReply<T> reply = request.exec(new ImageTransfer<T>().reply)) {
      daemon.await(purpose, reply.ended, PATIENCE);
    }
  }

  /** The tar is written while it is sent, with no copy on disk. */
  @SuppressWarnings("FutureReturnValueIgnored") // The writer reports through the reply.
  static <T extends ResponseItem> void upload(
      Daemon daemon,
      String purpose,
      Content tar,
      Function<InputStream, AsyncDockerCmd<?, T>> request)
      throws EngineException, InterruptedException {
    Pipe pipe = daemon.ask(purpose, Pipe::open);
    InputStream in = Channels.newInputStream(pipe.source());
    try (StreamedReply<T> reply = request.apply(in).exec(new ImageTransfer<T>().reply)) {
      daemon.begin(() -> write(tar, pipe, reply));
      daemon.await(purpose, reply.ended, PATIENCE);
    } finally {
      IOUtils.closeQuietly(in);
    }
  }

  /** A file that cannot be read explains more than the daemon's view of half an archive. */
  private static boolean write(Content tar, Pipe pipe, StreamedReply<?> reply) throws IOException {
    var out = new BufferedOutputStream(Channels.newOutputStream(pipe.sink()), 1 << 16);
    try {
      tar.writeTo(out);
      out.flush();
    } catch (IOException | RuntimeException e) {
      reply.onError(e);
    }
    pipe.sink().close();
    return true;
  }

  /**
   * Docker reports a failure inside a 200 reply, and a failed unpacking as mere progress. Why a
   * build's step failed is in the last lines before.
   */
  private boolean take(T message) throws IOException {
    String progress = Objects.requireNonNullElse(message.getStream(), "");
    if (progress.startsWith("Error unpacking image")) {
      throw new IOException(progress.strip());
    } else if (message.isErrorIndicated()) {
      var detail = message.getErrorDetail();
      String error =
          String.valueOf(
              detail == null ? message.getRawValues().get("error") : detail.getMessage());
      String before = recent.isEmpty() ? "" : " (after: " + String.join(" | ", recent) + ")";
      throw new IOException(error.strip() + before);
    }
    progress
        .replaceAll("\033\\[[\\d;]*m", "")
        .lines()
        .map(String::strip)
        .filter(line -> !line.matches("|--+>.*|Removing intermediate.*"))
        .forEach(recent::add);
    recent.subList(0, Math.max(0, recent.size() - LAST_LINES)).clear();
    return true;
  }
}
