package org.envmatrix.engine.docker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.fasterxml.jackson.databind.JsonNode;
import com.github.dockerjava.api.DockerClient;
import com.github.dockerjava.api.command.InspectImageResponse;
import com.github.dockerjava.api.command.SyncDockerCmd;
import com.github.dockerjava.api.exception.ConflictException;
import com.github.dockerjava.api.exception.DockerException;
import com.github.dockerjava.api.exception.NotFoundException;
import com.github.dockerjava.core.DefaultDockerClientConfig;
import com.github.dockerjava.core.DockerClientImpl;
import com.github.dockerjava.transport.DockerHttpClient;
import com.github.dockerjava.transport.DockerHttpClient.Request;
import com.github.dockerjava.transport.DockerHttpClient.Response;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.envmatrix.Workers;
import org.envmatrix.engine.EngineException;
import org.envmatrix.storage.Json;

/**
 * The connection to one daemon. Its sockets know neither time-outs nor interrupts, so every request
 * runs on a thread of its own while the caller waits for a bounded time.
 */
final class Daemon implements AutoCloseable {
  /** How long a healthy but busy daemon may take over one request. */
  static final Duration PATIENCE = Duration.ofMinutes(2);

  static final String SEE_LOG =
      "Check that the daemon is up and has free disk (`docker info`, `journalctl -u docker`), "
          + "then run again.";

  final DockerAddress address;
  final DaemonInfo info;
  final DockerClient client;
  private final DockerHttpClient http;
  private final ExecutorService threads = Executors.newCachedThreadPool(Workers::daemon);
  private String versionPath = "";

  /** Connects to the daemon that the {@code docker} command would use in this environment. */
  Daemon(Map<String, String> env) throws EngineException, InterruptedException {
    address = DockerAddress.of(env);
    http = Transport.to(address);
    try {
      JsonNode version = greet();
      String api = DaemonInfo.apiVersion(version);
      DaemonInfo.checkPlatform(version);
      versionPath = "/v" + api;
      Future<JsonNode> described = begin(() -> get("/info", Map.of()));
      var config = new DefaultDockerClientConfig.Builder().withApiVersion(api).build();
      client = DockerClientImpl.getInstance(config, http);
      info = new DaemonInfo(version, await("describe itself", described, PATIENCE));
    } catch (EngineException | InterruptedException | RuntimeException e) {
      close();
      throw e;
    }
  }

  private JsonNode greet() throws EngineException, InterruptedException {
    try {
      return await("be reached", begin(() -> get("/version", Map.of())), Duration.ofSeconds(10));
    } catch (EngineException e) {
      throw new EngineException(e.trouble(), Transport.START_DOCKER, e);
    }
  }

  /** For what docker-java has no call for, or drops from the answer. */
  JsonNode get(String path, Map<String, String> headers) throws IOException {
    try (Response response = send(path, Request.builder().method("GET").putAllHeaders(headers))) {
      return Json.MAPPER.readTree(response.getBody());
    }
  }

  Response send(String path, Request.Builder request) throws IOException {
    String version = path.startsWith("/libpod/") ? "/v4.0.0" : versionPath;
    Response response = http.execute(request.path(version + path).build());
    if (response.getStatusCode() < 300) {
      return response;
    }
    try (response) {
      String text = new String(response.getBody().readNBytes(8192), UTF_8);
      throw new DockerException(text, response.getStatusCode());
    }
  }

  /** Empty only if the daemon says that it has no such image. */
  Optional<InspectImageResponse> image(String name) throws EngineException, InterruptedException {
    return ask("look for an image", () -> unlessAbsent(client.inspectImageCmd(name)));
  }

  static <T> Optional<T> unlessAbsent(SyncDockerCmd<T> request) {
    try {
      return Optional.of(request.exec());
    } catch (NotFoundException e) {
      return Optional.empty();
    }
  }

  /** Returns false if what it acts on is gone, or is in a state that does not allow it. */
  boolean attempt(String purpose, SyncDockerCmd<?> request)
      throws EngineException, InterruptedException {
    return ask(
        purpose,
        () -> {
          try {
            request.exec();
            return true;
          } catch (NotFoundException | ConflictException e) {
            return false;
          }
        });
  }

  <T> Future<T> begin(Callable<T> request) {
    return threads.submit(request);
  }

  /**
   * Waits for an answer.
   *
   * @param purpose completes "Docker could not …"
   */
  <T> T await(String purpose, Future<T> answer, Duration limit)
      throws EngineException, InterruptedException {
    String failure = "Docker at " + address + " could not " + purpose + ": ";
    try {
      return answer.get(limit.toMillis(), MILLISECONDS);
    } catch (TimeoutException e) {
      throw new EngineException(failure + "no answer in " + limit.toSeconds() + " s", SEE_LOG, e);
    } catch (ExecutionException e) {
      throw new EngineException(failure + reason(e), SEE_LOG, e);
    }
  }

  <T> T ask(String purpose, Callable<T> request) throws EngineException, InterruptedException {
    return await(purpose, begin(request), PATIENCE);
  }

  /**
   * What the daemon or the connection said, at the root of a failure. docker-java's message is the
   * status and then the daemon's JSON, or a proxy's page.
   */
  static String reason(Exception wrapped) {
    Throwable failure = ExceptionUtils.getRootCause(wrapped);
    String text = Objects.requireNonNullElse(failure.getMessage(), failure.toString()).strip();
    if (!(failure instanceof DockerException)) {
      return text;
    }
    try {
      return Json.MAPPER
          .readTree(text.replaceFirst("Status \\d+:", ""))
          .path("message")
          .asText(text);
    } catch (IOException notJson) {
      return text.lines().findFirst().orElseThrow();
    }
  }

  @Override
  public void close() {
    threads.shutdownNow();
    IOUtils.closeQuietly(http);
  }
}
