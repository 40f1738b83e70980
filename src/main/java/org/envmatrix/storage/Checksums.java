package org.envmatrix.storage;

import com.fasterxml.jackson.core.type.TypeReference;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The SHA-256 of the user's files. A large one is read again only when it has been touched. */
public record Checksums(Cache cache) {
  private static final long SMALL = 64 << 10;

  /** A file system's clock is coarse, so a file this fresh could change and keep its times. */
  private static final Duration SETTLING = Duration.ofSeconds(2);

  public String of(Path file) throws IOException {
    if (Files.size(file) < SMALL) {
      return Sha256.of(file);
    }
    // Unlike the time of its last modification, that of its last change cannot be put back.
    boolean unix = file.getFileSystem().supportedFileAttributeViews().contains("unix");
    Map<String, Object> stamp =
        new TreeMap<>(
            Files.readAttributes(
                file, unix ? "unix:size,lastModifiedTime,ctime,ino" : "size,lastModifiedTime"));
    Instant settled = Instant.now().minus(SETTLING);
    if (stamp.values().stream()
        .anyMatch(value -> value instanceof FileTime time && time.toInstant().isAfter(settled))) {
      return Sha256.of(file);
    }
    return new Memo(cache)
        .get(
            List.of("checksum", file.toAbsolutePath().toString(), stamp.toString()),
            new TypeReference<>() {},
            () -> Sha256.of(file));
  }
}
