package org.envmatrix.engine.kubernetes;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.http.AsyncBody;
import io.fabric8.kubernetes.client.http.BufferUtil;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.http.HttpResponse;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import org.envmatrix.engine.BoundedOutput;
import org.envmatrix.engine.EngineException;

/**
 * A cell's output. A node rotates a long log and serves only its newest file, while a followed log
 * can break off. So the log is followed, and read again at the end, and the whole one counts.
 */
final class PodLog implements AutoCloseable {
  /** The kubelet reports its own failures in place of the log, under status 200. */
  private static final Pattern COMPLAINT =
      Pattern.compile(
          "unable to retrieve container logs for |failed to (try resolving symlinks in path|open log file|create fsnotify watcher)");

  private static final int OVERLAP = 200;

  private final ApiServer api;
  private final String pod;
  private final int limit;
  private final BoundedOutput followed;
  private final CompletableFuture<AsyncBody> following;

  PodLog(ApiServer api, PodState state, int limit) throws EngineException, InterruptedException {
    this.api = api;
    this.pod = state.name();
    this.limit = limit;
    followed = new BoundedOutput(limit);
    following =
        state.running()
            ? api.ask("follow the log", client -> copy(client, true, followed))
            : CompletableFuture.failedFuture(new IllegalStateException("It has ended already."));
  }

  /** Of a cell that still runs. */
  String soFar() throws EngineException, InterruptedException {
    String newest = newestFile();
    return rotated(newest) ? followed.text() : newest;
  }

  /** Of a cell that has ended. */
  String whole() throws EngineException, InterruptedException {
    String newest = newestFile();
    if (!rotated(newest)) {
      return newest;
    }
    api.ask(
        "pass on a log that it rotated",
        client -> ApiServer.await(following.thenCompose(AsyncBody::done).orTimeout(60, SECONDS)));
    String all = followed.text();
    if (!all.endsWith(newest.substring(Math.max(0, newest.length() - OVERLAP)))) {
      throw new EngineException(
          "The node rotated the cell's log, and its end was lost.",
          "Make the workload print less.");
    }
    return all;
  }

  private boolean rotated(String newest) {
    String all = followed.text();
    return !COMPLAINT.matcher(all).lookingAt()
        && !newest.startsWith(all.substring(0, Math.min(all.length(), OVERLAP)));
  }

  private String newestFile() throws EngineException, InterruptedException {
    String text =
        api.insist(
            "read the cell's log",
            client -> {
              var output = new BoundedOutput(limit);
              ApiServer.await(
                  copy(client, false, output).thenCompose(AsyncBody::done).orTimeout(60, SECONDS));
              return output.text();
            });
    if (COMPLAINT.matcher(text).lookingAt()) {
      throw new EngineException("The node has lost the cell's log: " + text.strip(), "Run again.");
    }
    return text;
  }

  /** fabric8's own log calls read the pod first, and cannot tell a broken stream from its end. */
  private CompletableFuture<AsyncBody> copy(
      KubernetesClient client, boolean follow, BoundedOutput output) {
    String url =
        "%sapi/v1/namespaces/%s/pods/%s/log?container=%s&follow=%s"
            .formatted(client.getMasterUrl(), api.namespace(), pod, JobManifest.CONTAINER, follow);
    HttpClient http = client.getHttpClient();
    return http.consumeBytes(
            http.newHttpRequestBuilder().uri(url).forStreaming().build(),
            (buffers, body) -> {
              output.write(BufferUtil.toArray(buffers));
              body.consume();
            })
        .thenApply(PodLog::begin);
  }

  private static AsyncBody begin(HttpResponse<AsyncBody> response) {
    if (!response.isSuccessful()) {
      response.body().cancel();
      throw new KubernetesClientException("status " + response.code(), response.code(), null);
    }
    response.body().consume();
    return response.body();
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // If it never began, there is nothing to end.
  public void close() {
    following.thenAccept(AsyncBody::cancel);
  }
}
