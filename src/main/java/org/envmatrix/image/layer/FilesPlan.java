package org.envmatrix.image.layer;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.envmatrix.packages.lock.Request;
import org.envmatrix.storage.Sha256;

/** A layer of files that are at hand, not in a package. */
public final class FilesPlan implements LayerPlan {
  private final Map<String, byte[]> files;
  private final Map<String, String> checksums = new HashMap<>();

  /** Takes each file's content by its absolute path in the cell. */
  public FilesPlan(Map<String, byte[]> files) {
    this.files = files;
    files.forEach((path, content) -> checksums.put(path, Sha256.of(content)));
  }

  @Override
  public Object identity() {
    return checksums;
  }

  @Override
  public void fill(Path root, Map<Request, Path> unpacked) throws IOException {
    for (Map.Entry<String, byte[]> file : files.entrySet()) {
      Files.write(LayerStore.place(root, file.getKey().substring(1)), file.getValue());
    }
  }
}
