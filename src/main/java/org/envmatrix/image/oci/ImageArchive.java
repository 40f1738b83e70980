package org.envmatrix.image.oci;

import java.io.IOException;
import java.io.OutputStream;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.envmatrix.image.layer.Layer;
import org.envmatrix.image.layer.TarWriter;
import org.envmatrix.storage.Json;
import org.envmatrix.storage.Sha256;

/**
 * An image as a tar that {@code docker load} takes. It is an OCI layout, which Podman and Docker's
 * containerd store read, with a {@code manifest.json} over the same blobs for the classic store.
 */
public final class ImageArchive {
  private static final String MEDIA = "application/vnd.oci.image.";

  private ImageArchive() {}

  /**
   * Writes an assembled image under a name such as "envmatrix/cell:1", and leaves the stream open.
   *
   * @param defaults what {@code docker run} takes, such as Cmd and Env
   * @param omitted how many of the lowest layers the reader has already. They are listed without
   *     their bytes.
   */
  public static void write(
      Image image, String name, Map<String, Object> defaults, int omitted, OutputStream out)
      throws IOException {
    byte[] config = image.config(defaults);
    String configDigest = "sha256:" + Sha256.of(config);
    List<Layer> layers = image.layers();
    try (var tar = new TarWriter(out)) {
      Set<String> written = new HashSet<>();
      for (Layer layer : layers.subList(omitted, layers.size())) {
        if (written.add(layer.digest())) {
          tar.file(blob(layer.digest()), layer.size(), false, layer::writeTo);
        }
      }
      // The lists come last, so that an archive that was cut short names no image.
      byte[] manifest = manifest(image, config);
      String manifestDigest = "sha256:" + Sha256.of(manifest);
      tar.file(blob(configDigest), config);
      tar.file(blob(manifestDigest), manifest);
      tar.file("oci-layout", Json.bytes(Map.of("imageLayoutVersion", "1.0.0")));
      tar.file("index.json", index(manifestDigest, manifest.length, name));
      tar.file("manifest.json", classicManifest(image, configDigest, name));
    }
  }

  /** The OCI manifest of the image's layers under this configuration. */
  public static byte[] manifest(Image image, byte[] configuration) {
    var config =
        descriptor("config.v1+json", "sha256:" + Sha256.of(configuration), configuration.length);
    var layers =
        image.layers().stream().map(l -> descriptor("layer.v1.tar", l.digest(), l.size())).toList();
    String type = MEDIA + "manifest.v1+json";
    return Json.bytes(
        Map.of("schemaVersion", 2, "mediaType", type, "config", config, "layers", layers));
  }

  private static byte[] index(String digest, long size, String name) {
    var names =
        Map.of(
            "io.containerd.image.name",
            qualified(name),
            "org.opencontainers.image.ref.name",
            name.substring(name.lastIndexOf(':') + 1));
    String type = MEDIA + "manifest.v1+json";
    var entry = Map.of("mediaType", type, "digest", digest, "size", size, "annotations", names);
    return Json.bytes(Map.of("schemaVersion", 2, "manifests", List.of(entry)));
  }

  /** containerd stores a name as it is given, but Docker looks it up in its long form. */
  private static String qualified(String name) {
    if (name.matches("([^/]*[.:][^/]*|localhost)/.*")) {
      return name;
    }
    return (name.contains("/") ? "docker.io/" : "docker.io/library/") + name;
  }

  private static byte[] classicManifest(Image image, String configDigest, String name) {
    var layers = image.layers().stream().map(l -> blob(l.digest())).toList();
    return Json.bytes(
        List.of(Map.of("Config", blob(configDigest), "RepoTags", List.of(name), "Layers", layers)));
  }

  private static Map<String, Object> descriptor(String type, String digest, long size) {
    return Map.of("mediaType", MEDIA + type, "digest", digest, "size", size);
  }

  private static String blob(String digest) {
    return "blobs/" + digest.replace(':', '/');
  }
}
