package org.envmatrix.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.type.TypeReference;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Values that are kept as JSON in a folder, each in a file that is named by the digest of its key.
 * A seal heads the file, and shows one that was damaged, edited or saved under another key.
 */
public record SealedFiles(Path folder) {
  private static final int SEAL_LENGTH = 64;

  /** The key for all that a value depends on, given as values that JSON can hold. */
  public static String key(List<?> parts) {
    return Sha256.of(Json.bytes(parts));
  }

  /** Empty also for a file that cannot be trusted, or whose form is another release's. */
  public <T> Optional<T> find(String key, TypeReference<T> type) {
    try {
      byte[] saved = Files.readAllBytes(folder.resolve(key));
      byte[] json = Arrays.copyOfRange(saved, Math.min(SEAL_LENGTH, saved.length), saved.length);
      return Arrays.equals(Arrays.copyOf(saved, SEAL_LENGTH), seal(key, json))
          ? Optional.ofNullable(Json.MAPPER.readValue(json, type))
          : Optional.empty();
    } catch (IOException missingOrUnreadable) {
      return Optional.empty();
    }
  }

  public void save(String key, Object value) throws IOException {
    byte[] json = Json.bytes(value);
    AtomicFile.write(
        folder.resolve(key),
        out -> {
          out.write(seal(key, json));
          out.write(json);
        });
  }

  public void forget(String key) throws IOException {
    Files.deleteIfExists(folder.resolve(key));
  }

  private static byte[] seal(String key, byte[] json) {
    return Sha256.of((key + Sha256.of(json)).getBytes(UTF_8)).getBytes(UTF_8);
  }
}
