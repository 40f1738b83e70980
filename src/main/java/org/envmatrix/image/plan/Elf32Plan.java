package org.envmatrix.image.plan;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.envmatrix.image.layer.LayerPlan;
import org.envmatrix.packages.lock.Request;

/**
 * Another layer with each shared library replaced by an empty one for 32-bit x86. NVIDIA ships no
 * 32-bit libraries of these releases, and the loader reads no further than the header.
 */
record Elf32Plan(LayerPlan original) implements LayerPlan {
  @Override
  public List<Request> requests() {
    return original.requests();
  }

  @Override
  public Object identity() {
    return List.of("ELF32", original.identity());
  }

  @Override
  public Predicate<Path> wanted(Request request) {
    return original.wanted(request);
  }

  @Override
  public void fill(Path root, Map<Request, Path> unpacked) throws IOException {
    original.fill(root, unpacked);
    try (Stream<Path> tree = Files.walk(root)) {
      for (Path file : tree.filter(f -> f.toString().matches(".*\\.so[.\\d]*")).toList()) {
        if (Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
          Files.delete(file); // It is a hard link, which other layers may share.
          Files.write(file, header());
        }
      }
    }
  }

  private static byte[] header() {
    return ByteBuffer.allocate(128)
        .order(ByteOrder.LITTLE_ENDIAN)
        .put(new byte[] {0x7f, 'E', 'L', 'F', 1, 1, 1}) // ELFCLASS32, little-endian, version 1
        .putShort(16, (short) 3) // ET_DYN
        .putShort(18, (short) 3) // EM_386
        .putInt(20, 1) // EV_CURRENT
        .putShort(40, (short) 52) // the size of the header
        .array();
  }
}
