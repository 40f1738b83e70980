package org.envmatrix.image.oci;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.envmatrix.image.layer.Layer;
import org.envmatrix.image.layer.TarWriter;
import org.envmatrix.storage.Json;
import org.envmatrix.storage.Sha256;
import org.jspecify.annotations.Nullable;

/**
 * All that a build reads.
 *
 * @param name the Dockerfile, as messages call it
 * @param cuda the value of the build argument {@link #CUDA}
 * @param folder what COPY and ADD see
 */
public record BuildContext(String name, String dockerfile, String cuda, Path folder) {
  public static final String CUDA = "CUDA";

  /** The Dockerfile's name in the tar. */
  public static final String DOCKERFILE = ".envmatrix.Dockerfile";

  /**
   * Follows each FROM line. Where NVIDIA's runtime is Docker's default, a RUN on NVIDIA's images
   * would otherwise demand a new enough driver, and leave the host's driver files in the image.
   */
  public static final String WITHOUT_GPU = "\nENV NVIDIA_VISIBLE_DEVICES=void";

  /** Changes with anything that the build reads. */
  public String checksum() throws IOException {
    return Sha256.of(Json.bytes(List.of(Map.of(CUDA, cuda), Sha256.ofContent(this::writeTo))));
  }

  /** Writes the tar that a daemon builds from, and leaves the stream open. */
  public void writeTo(OutputStream out) throws IOException {
    try (var tar = new TarWriter(out);
        Stream<Path> tree = Files.walk(folder)) {
      tar.file(DOCKERFILE, dockerfile.getBytes(UTF_8));
      for (Path file : tree.skip(1).sorted().toList()) {
        String path = folder.relativize(file).toString();
        if (Files.isSymbolicLink(file)) {
          tar.link(path, Files.readSymbolicLink(file).toString());
        } else if (Files.isDirectory(file)) {
          tar.folder(path, 0755);
        } else {
          tar.file(path, Files.size(file), Files.isExecutable(file), to -> Files.copy(file, to));
        }
      }
    }
  }

  /** Writes the tar for a build of a few lines, which find each layer as "layer.tar". */
  public static void write(String dockerfile, @Nullable Layer layer, OutputStream out)
      throws IOException {
    try (var tar = new TarWriter(out)) {
      tar.file(DOCKERFILE, dockerfile.getBytes(UTF_8));
      if (layer != null) {
        tar.file("layer.tar", layer.size(), false, layer::writeTo);
      }
    }
  }
}
