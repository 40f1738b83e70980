package org.envmatrix.image.layer;

import com.fasterxml.jackson.core.JsonProcessingException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOConsumer;
import org.envmatrix.storage.AtomicFile;
import org.envmatrix.storage.Cache;
import org.envmatrix.storage.CacheFolder;
import org.envmatrix.storage.Json;
import org.envmatrix.storage.Scratch;
import org.envmatrix.storage.Sha256;

/** Finished layers in the cache, each a folder named by its digest. */
public record LayerStore(Cache cache) {
  private record Manifest(long size, List<LayerFile> files) {}

  private static final FileTime UNTOUCHED = FileTime.fromMillis(TarWriter.MILLIS);

  /** Empty also if a file was added, removed or written since the layer was made. */
  public Optional<Layer> find(String digest) throws IOException {
    if (!digest.matches("sha256:[0-9a-f]{64}")) {
      return Optional.empty();
    }
    Path root = home(digest).resolve("root");
    try {
      Manifest manifest =
          Json.MAPPER.readValue(
              Files.readAllBytes(home(digest).resolve("layer.json")), Manifest.class);
      if (manifest == null || !list(root, true).equals(manifest.files())) {
        return Optional.empty();
      }
      Layer layer = layer(digest, manifest);
      return isUnchanged(layer) ? Optional.of(layer) : Optional.empty();
    } catch (NoSuchFileException | JsonProcessingException missingOrDamaged) {
      return Optional.empty();
    }
  }

  /** The layer that was last made from whatever this key is the digest of. */
  public Optional<Layer> recall(String key) throws IOException {
    Path note = note(key);
    return Files.exists(note)
        ? find(Files.readString(note, StandardCharsets.ISO_8859_1))
        : Optional.empty();
  }

  private Path note(String key) {
    return cache.folder(CacheFolder.PLANS).resolve(key);
  }

  /**
   * A file's size and modification time can stay the same, or be put back, when it is written. The
   * time of its last change cannot, so the content is checked again whenever that has moved.
   */
  private boolean isUnchanged(Layer layer) throws IOException {
    FileTime vouched = Files.getLastModifiedTime(manifestOf(layer));
    for (LayerFile file : layer.files()) {
      if (file.link() == null
          && ((FileTime) Files.getAttribute(layer.root().resolve(file.path()), "unix:ctime"))
                  .compareTo(vouched)
              > 0) {
        boolean same = layer.digest().equals("sha256:" + Sha256.ofContent(layer::writeTo));
        if (same) {
          vouchFor(layer);
        }
        return same;
      }
    }
    return true;
  }

  /** Records that the files are right as they are now. If that fails they are checked again. */
  public void vouchFor(Layer layer) {
    manifestOf(layer).toFile().setLastModified(System.currentTimeMillis() + 1);
  }

  private Path manifestOf(Layer layer) {
    return home(layer.digest()).resolve("layer.json");
  }

  /** Adds a layer, which {@link #recall} then finds by the key. */
  public Layer add(String key, IOConsumer<Path> filler) throws IOException {
    Layer layer = add(filler);
    AtomicFile.write(note(key), layer.digest());
    return layer;
  }

  /** The filler writes the files under an empty folder that stands for the root of the cell. */
  public Layer add(IOConsumer<Path> filler) throws IOException {
    try (Scratch scratch = cache.scratch()) {
      Path draft = scratch.path().resolve("layer");
      Path root = Files.createDirectories(draft.resolve("root"));
      filler.accept(root);
      List<LayerFile> files = list(root, false);
      for (LayerFile file : files) {
        if (file.link() == null) {
          Path path = root.resolve(file.path());
          Files.setPosixFilePermissions(
              path, PosixFilePermissions.fromString(file.executable() ? "rwxr-xr-x" : "rw-r--r--"));
          Files.setLastModifiedTime(path, UNTOUCHED);
        }
      }
      var size = new AtomicLong();
      String digest =
          "sha256:" + Sha256.ofContent(out -> size.set(Layer.writeTar(root, files, out)));
      var manifest = new Manifest(size.get(), files);
      Layer layer = layer(digest, manifest);
      Files.write(draft.resolve("layer.json"), Json.bytes(manifest));
      publish(draft, digest, scratch.path().resolve("damaged"));
      return layer;
    }
  }

  /** Where a filler puts a new file: inside the folder, behind no link, and over no other file. */
  public static Path place(Path folder, String name) throws IOException {
    Path file = folder;
    boolean safe = LayerFile.staysInside(name);
    for (String step : name.split("/")) {
      file = file.resolve(step);
      safe &= !Files.isSymbolicLink(file);
    }
    if (!safe || Files.exists(file)) {
      throw new IOException("The file " + name + " comes twice, or lies outside its layer");
    }
    Files.createDirectories(Objects.requireNonNull(file.getParent()));
    return file;
  }

  private void publish(Path draft, String digest, Path bin) throws IOException {
    Path home = home(digest);
    Files.createDirectories(cache.folder(CacheFolder.LAYERS));
    try {
      if (Files.exists(home) && find(digest).isEmpty()) {
        Files.move(home, bin, StandardCopyOption.ATOMIC_MOVE);
      }
      Files.move(draft, home, StandardCopyOption.ATOMIC_MOVE);
    } catch (FileSystemException e) {
      // Another plan or process may have made the same layer first.
      if (find(digest).isEmpty()) {
        throw e;
      }
    }
  }

  private Path home(String digest) {
    return cache.folder(CacheFolder.LAYERS).resolve(digest.substring("sha256:".length()));
  }

  private Layer layer(String digest, Manifest manifest) throws IOException {
    List<LayerFile> files = manifest.files();
    Path folder = files.isEmpty() ? null : Path.of(files.get(0).path()).getParent();
    while (folder != null && !files.get(files.size() - 1).path().startsWith(folder + "/")) {
      folder = folder.getParent();
    }
    if (folder == null) {
      throw new IOException("A layer must have files, and keep them to one folder");
    }
    return new Layer(
        digest, manifest.size(), folder.toString(), files, home(digest).resolve("root"));
  }

  /** The files under a root, sorted by path. */
  private static List<LayerFile> list(Path root, boolean onlyUntouched) throws IOException {
    List<LayerFile> files = new ArrayList<>();
    try (Stream<Path> tree = Files.walk(root)) {
      for (Path path : tree.toList()) {
        var is = Files.readAttributes(path, PosixFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
        String name = root.relativize(path).toString();
        if (is.isSymbolicLink()) {
          files.add(new LayerFile(name, 0, false, Files.readSymbolicLink(path).toString()));
        } else if (is.isRegularFile()) {
          boolean touched = onlyUntouched && !is.lastModifiedTime().equals(UNTOUCHED);
          boolean executable = is.permissions().contains(PosixFilePermission.OWNER_EXECUTE);
          files.add(new LayerFile(name, touched ? -1 : is.size(), executable, null));
        }
      }
    } catch (UncheckedIOException e) {
      throw new IOException(e.getMessage(), e);
    }
    files.sort(Comparator.comparing(LayerFile::path));
    return files;
  }
}
