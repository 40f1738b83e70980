package org.envmatrix.engine.docker;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.envmatrix.engine.EngineException;

/** The images that envmatrix left in a daemon. They are known by their tags, which are digests. */
public final class OwnImages implements AutoCloseable {
  /** The daemon does not say which layers images share, so the bytes are a lower bound. */
  public record Usage(int images, long bytes) {}

  private static final String TAG = "(localhost/|docker\\.io/)?envmatrix/(cell|base):[0-9a-f]{64}";

  private final Daemon daemon;

  /** Of the daemon that the {@code docker} command would use in this environment. */
  public OwnImages(Map<String, String> env) throws EngineException, InterruptedException {
    daemon = new Daemon(env);
  }

  public Usage usage() throws EngineException, InterruptedException {
    List<JsonNode> images = images();
    long own = images.stream().mapToLong(image -> size(image) - shared(image)).sum();
    return new Usage(images.size(), own + images.stream().mapToLong(this::shared).max().orElse(0));
  }

  /** Leaves those that a container uses. One that the user gave a name of their own keeps that. */
  public void remove() throws EngineException, InterruptedException {
    AbandonedContainers.remove(daemon);
    for (String tag : images().stream().flatMap(OwnImages::tags).toList()) {
      daemon.attempt("remove an image", daemon.client.removeImageCmd(tag));
    }
  }

  private List<JsonNode> images() throws EngineException, InterruptedException {
    return daemon
        .ask("measure its images", () -> daemon.get("/system/df?type=image", Map.of()))
        .path("Images")
        .valueStream()
        .filter(image -> tags(image).findAny().isPresent())
        .toList();
  }

  private static Stream<String> tags(JsonNode image) {
    return image.path("RepoTags").valueStream().map(JsonNode::asText).filter(t -> t.matches(TAG));
  }

  private static long size(JsonNode image) {
    return image.path("Size").asLong();
  }

  /**
   * The containerd store keeps a layer both as it came and unpacked. It counts both in an image's
   * size, and only the second in what images share.
   */
  private long shared(JsonNode image) {
    int copies = daemon.info.containerdStore() ? 2 : 1;
    return Math.min(size(image), copies * Math.max(0, image.path("SharedSize").asLong()));
  }

  @Override
  public void close() {
    daemon.close();
  }
}
