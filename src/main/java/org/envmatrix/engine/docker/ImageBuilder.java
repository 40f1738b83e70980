package org.envmatrix.engine.docker;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.dockerjava.api.command.BuildImageCmd;
import com.github.dockerjava.api.command.InspectImageResponse;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.envmatrix.IoFailures;
import org.envmatrix.engine.EngineException;
import org.envmatrix.image.layer.Layer;
import org.envmatrix.image.oci.BaseImage;
import org.envmatrix.image.oci.BuildContext;
import org.envmatrix.storage.AtomicFile.Content;
import org.envmatrix.storage.Json;
import org.envmatrix.storage.Sha256;
import org.jspecify.annotations.Nullable;

/** Builds images: users' Dockerfiles, and cells whose layers go on top of a base image. */
final class ImageBuilder {
  private static final String STEP = "envmatrix/base:";

  private final Daemon daemon;
  private final Map<String, Object> underWay = new ConcurrentHashMap<>();

  ImageBuilder(Daemon daemon) {
    this.daemon = daemon;
  }

  String build(BuildContext context) throws EngineException, InterruptedException {
    try {
      return once(
          STEP + context.checksum(),
          "build " + context.name(),
          context::writeTo,
          request -> request.withBuildArg(BuildContext.CUDA, context.cuda()));
    } catch (IOException e) {
      throw new EngineException(
          IoFailures.describe(e), "Check the folder of " + context.name() + ".");
    } catch (EngineException e) {
      throw new EngineException(
          e.trouble(),
          "Repair the Dockerfile. `docker build --build-arg CUDA=%s` shows its whole output."
              .formatted(context.cuda()),
          e);
    }
  }

  /** Adds one layer a build, so that cells share the lower ones and each is sent once. */
  void stack(BaseImage base, List<Layer> layers, String tag)
      throws EngineException, InterruptedException {
    String id = step(cleared(base), null, null);
    for (int i = 0; i < layers.size(); i++) {
      boolean top = i == layers.size() - 1;
      id = step("FROM " + id + "\nADD layer.tar /\n", layers.get(i), top ? tag : null);
    }
  }

  /** The base without what it would run by itself, and without its own drivers. */
  private static String cleared(BaseImage base) {
    String from = "FROM " + base.id() + BuildContext.WITHOUT_GPU;
    String lines = from + "\nUSER 0\nENTRYPOINT []\nCMD []\nHEALTHCHECK NONE\n";
    if (base.compatFolders().isEmpty()) {
      return lines;
    }
    var remove = Stream.concat(Stream.of("rm", "-rf"), base.compatFolders().stream()).toList();
    return lines + "RUN " + new String(Json.bytes(remove), UTF_8) + "\n";
  }

  /** Without a tag, the image is named after what it is made of. */
  private String step(String dockerfile, @Nullable Layer layer, @Nullable String tag)
      throws EngineException, InterruptedException {
    String content = dockerfile + (layer == null ? "" : layer.digest());
    return once(
        tag == null ? STEP + Sha256.of(content.getBytes(UTF_8)) : tag,
        "put a cell on its base image",
        out -> BuildContext.write(dockerfile, layer, out),
        request -> request.withNetworkMode("none"));
  }

  /** Returns the id of the image with this tag, which is built if the daemon lacks it. */
  private String once(String tag, String purpose, Content context, Consumer<BuildImageCmd> options)
      throws EngineException, InterruptedException {
    synchronized (underWay.computeIfAbsent(tag, unused -> new Object())) {
      if (daemon.image(tag).isEmpty()) {
        BuildImageCmd request = daemon.client.buildImageCmd().withTags(Set.of(tag));
        options.accept(request.withDockerfilePath(BuildContext.DOCKERFILE).withForcerm(true));
        ImageTransfer.upload(daemon, purpose, context, request::withTarInputStream);
      }
      return daemon
          .image(tag)
          .map(InspectImageResponse::getId)
          .orElseThrow(
              () -> new EngineException("Docker built no image " + tag + ".", Daemon.SEE_LOG));
    }
  }
}
