package org.envmatrix.engine.docker;

import com.github.dockerjava.api.command.InspectImageResponse;
import com.github.dockerjava.api.command.RootFS;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.envmatrix.engine.EngineException;
import org.envmatrix.image.layer.Layer;
import org.envmatrix.image.oci.Image;
import org.envmatrix.image.oci.ImageArchive;
import org.envmatrix.storage.AtomicFile.Content;

/**
 * Sends images without the layers that the daemon has. It has a layer only on top of the same lower
 * layers, so the unit here is a stack: the digests from the bottom of an image up to one layer.
 */
final class ImageLoader {
  private static final String REPOSITORY = "envmatrix/cell";

  private final Daemon daemon;
  private final Set<List<String>> held = new HashSet<>();
  private final Map<List<String>, Object> underWay = new ConcurrentHashMap<>();
  private boolean surveyed;

  ImageLoader(Daemon daemon) {
    this.daemon = daemon;
  }

  static String tag(Image image) {
    return REPOSITORY + ":" + image.digest().substring("sha256:".length());
  }

  /** Returns how many layers were sent. */
  int load(Image image) throws EngineException, InterruptedException {
    List<List<String>> stacks = stacks(image.layers().stream().map(Layer::digest).toList());
    while (true) {
      int below = heldCount(stacks);
      // Images that share any missing stack share the lowest one, so one of them sends it.
      List<String> lowest = stacks.get(Math.min(below, stacks.size() - 1));
      synchronized (underWay.computeIfAbsent(lowest, unused -> new Object())) {
        if (daemon.image(tag(image)).isPresent()) {
          return 0;
        } else if (heldCount(stacks) == below) {
          // Podman takes only whole images.
          int sent = send(image, daemon.info.podman() ? 0 : below);
          hold(stacks);
          return sent;
        }
      }
    }
  }

  private synchronized void hold(List<List<String>> stacks) {
    held.addAll(stacks);
  }

  private synchronized int heldCount(List<List<String>> stacks)
      throws EngineException, InterruptedException {
    if (!surveyed) {
      survey();
      surveyed = true;
    }
    return (int) stacks.stream().takeWhile(held::contains).count();
  }

  private void survey() throws EngineException, InterruptedException {
    var list = daemon.client.listImagesCmd().withReferenceFilter(REPOSITORY);
    for (var found : daemon.ask("list its images", list::exec)) {
      daemon
          .image(found.getId())
          .map(InspectImageResponse::getRootFS)
          .map(RootFS::getLayers)
          .ifPresent(layers -> hold(stacks(layers)));
    }
  }

  private int send(Image image, int omitted) throws EngineException, InterruptedException {
    try {
      Content archive = out -> ImageArchive.write(image, tag(image), Map.of(), omitted, out);
      ImageTransfer.upload(daemon, "load an image", archive, daemon.client::loadImageAsyncCmd);
      return image.layers().size() - omitted;
    } catch (EngineException e) {
      if (omitted == 0) {
        throw e;
      }
      return send(image, 0); // Someone has pruned those layers, or this store wants them all.
    }
  }

  private static List<List<String>> stacks(List<String> digests) {
    return IntStream.rangeClosed(1, digests.size()).mapToObj(n -> digests.subList(0, n)).toList();
  }
}
