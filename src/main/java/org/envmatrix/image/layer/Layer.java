package org.envmatrix.image.layer;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.io.output.CountingOutputStream;

/**
 * A set of files named by its content.
 *
 * @param digest of the uncompressed tar, as "sha256:…"
 * @param size of that tar in bytes
 * @param folder the one that this layer alone fills, relative to the root of the cell, so that
 *     layers can be bound side by side without an overlay
 * @param root where the files lie on this machine
 */
public record Layer(String digest, long size, String folder, List<LayerFile> files, Path root) {

  /** A cell that is bound to these files loses them when someone empties or damages the cache. */
  public boolean isStillThere() {
    return files.stream().filter(file -> file.link() == null).allMatch(this::isUntouched);
  }

  private boolean isUntouched(LayerFile file) {
    File found = root.resolve(file.path()).toFile();
    return found.length() == file.size() && found.lastModified() == TarWriter.MILLIS;
  }

  /** Writes the tar that {@link #digest} names, and leaves the stream open. */
  public void writeTo(OutputStream out) throws IOException {
    writeTar(root, files, out);
  }

  /** Returns the tar's size. */
  static long writeTar(Path root, List<LayerFile> files, OutputStream out) throws IOException {
    var counted = new CountingOutputStream(out);
    try (var tar = new TarWriter(counted)) {
      Set<String> folders = new HashSet<>();
      for (LayerFile file : files) {
        String path = file.path();
        for (int end = path.indexOf('/'); end >= 0; end = path.indexOf('/', end + 1)) {
          String folder = path.substring(0, end);
          if (folders.add(folder)) {
            tar.folder(folder, folder.equals("tmp") ? 01777 : 0755);
          }
        }
        if (file.link() == null) {
          tar.file(path, file.size(), file.executable(), to -> Files.copy(root.resolve(path), to));
        } else {
          tar.link(path, file.link());
        }
      }
    }
    return counted.getByteCount();
  }
}
