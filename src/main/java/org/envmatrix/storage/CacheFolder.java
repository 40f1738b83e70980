package org.envmatrix.storage;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.envmatrix.Word;

/**
 * A folder of the cache, and the names that envmatrix gives to entries in it. The cache may be any
 * folder of the user's, so whatever has another name is not ours to count or remove.
 */
public enum CacheFolder implements Word {
  PACKAGES("downloaded packages", "[0-9a-f]{64}"),
  LAYERS("finished layers", "[0-9a-f]{64}"),
  PLANS("which recipe gave which layer", "[0-9a-f]{64}"),
  BASES("what registry images hold", "[0-9a-f]{64}(\\.json)?"),
  PROJECTS("what Maven said of your projects", "[0-9a-f]{64}\\.json"),
  CONDA_INDEX(
      "conda-forge's index",
      "[0-9a-f]{8}\\.(json|solv|state\\.json|msgpack\\.zst)(\\.lock)?|mambaf\\w+|cache\\.lock"
          + "|shards/[0-9a-f]{64}\\.msgpack\\.zst"),
  TOOLS(
      "micromamba and bubblewrap",
      "micromamba-[\\d.]+/micromamba|bubblewrap-[\\d.]+/(bin/bwrap|lib/libcap\\.so\\.2)|shell\\.lock"
          + "|containers/[0-9a-f]{64}\\.(yaml|lock)"),
  CLASS_DATA("archives that start Java faster", "[0-9a-f]+\\.jsa(\\.[a-z-]+)?(\\.\\d+)?"),
  SCRATCH("work under way", Scratch.PREFIX + "\\d+"),
  OBSERVATIONS("finished verdicts", "[0-9a-f]{64}");

  private static final int DEEPEST_NAME = 3;

  private final String holds;
  private final String names;

  CacheFolder(String holds, String names) {
    this.holds = holds;
    this.names = names;
  }

  public String holds() {
    return holds;
  }

  /** The bytes of this kind's files. One that a running process takes away meanwhile counts 0. */
  public long size(Path cache) {
    return entries(cache).stream().mapToLong(CacheFolder::sizeOfTree).sum();
  }

  /** Also removes the folders that this leaves empty. */
  void remove(Path cache) throws IOException {
    for (Path entry : entries(cache)) {
      Scratch.delete(entry);
      Path folder = entry.getParent();
      while (folder != null
          && !folder.equals(cache)
          && !Files.isSymbolicLink(folder)
          && folder.toFile().delete()) {
        folder = folder.getParent();
      }
    }
  }

  private List<Path> entries(Path cache) {
    Path folder = cache.resolve(word());
    List<Path> entries = new ArrayList<>();
    collect(folder, "", Pattern.compile(names + "|" + AtomicFile.DRAFT), entries);
    return entries;
  }

  private static void collect(Path folder, String above, Pattern ours, List<Path> entries) {
    for (Path child : children(folder).toList()) {
      String name = above + child.getFileName();
      if (ours.matcher(name).matches()) {
        entries.add(child);
      } else if (!Files.isSymbolicLink(child) && Path.of(name).getNameCount() < DEEPEST_NAME) {
        collect(child, name + "/", ours, entries);
      }
    }
  }

  private static long sizeOfTree(Path tree) {
    if (Files.isDirectory(tree, LinkOption.NOFOLLOW_LINKS)) {
      return children(tree).mapToLong(CacheFolder::sizeOfTree).sum();
    }
    return Files.isSymbolicLink(tree) ? 0 : tree.toFile().length();
  }

  private static Stream<Path> children(Path folder) {
    return Stream.ofNullable(folder.toFile().listFiles()).flatMap(Stream::of).map(File::toPath);
  }
}
