package org.envmatrix.binary;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.compress.utils.SeekableInMemoryByteChannel;

/** What a library or a program needs from others and offers to them. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME)
@JsonSubTypes({@JsonSubTypes.Type(Binary.Elf.class), @JsonSubTypes.Type(Binary.Pe.class)})
public sealed interface Binary {
  Platform platform();

  /** The libraries that are loaded with it, in order. */
  List<String> needed();

  /**
   * A file of Linux, or of another Unix.
   *
   * @param soname the name that it answers to once it is loaded, or empty
   * @param imports each symbol that must be found, and whether that waits until it is called
   * @param neededVersions symbol versions such as GLIBC_2.34, by library
   */
  record Elf(
      Platform platform,
      String soname,
      List<String> needed,
      List<String> rpath,
      List<String> runpath,
      Map<String, Boolean> imports,
      Set<String> exports,
      Map<String, Set<String>> neededVersions,
      Set<String> versions)
      implements Binary {}

  /**
   * A Windows file. A function is known by its name, and by its ordinal as in {@code #7}.
   *
   * @param imports the functions, by DLL
   * @param exports for each function, the {@code DLL.function} that it is forwarded to, or ""
   */
  record Pe(Platform platform, Map<String, Set<String>> imports, Map<String, String> exports)
      implements Binary {
    @Override
    public List<String> needed() {
      return List.copyOf(imports.keySet());
    }
  }

  static Binary read(Path file) throws IOException {
    try (SeekableByteChannel channel = Files.newByteChannel(file)) {
      return read(channel);
    }
  }

  /** For a damaged file, the exception's message says what is wrong with it. */
  static Binary read(SeekableByteChannel channel) throws IOException {
    Bytes bytes = new Bytes(channel);
    if (bytes.number(0, 4) == ElfReader.MAGIC) {
      return new ElfReader(bytes).read();
    } else if (bytes.number(0, 2) == PeReader.MAGIC) {
      return new PeReader(bytes).read();
    }
    throw new IOException("it is neither a Linux nor a Windows library");
  }

  /**
   * What the first bytes of a file show; empty if they are not those of a library. Only {@link
   * #read} tells Linux from every other Unix.
   */
  static Optional<Platform> platformBy(byte[] start) {
    try {
      Bytes bytes = new Bytes(new SeekableInMemoryByteChannel(start));
      if (bytes.number(0, 4) == ElfReader.MAGIC) {
        return Optional.of(ElfPlatform.byHeader(bytes));
      }
      return bytes.number(0, 2) == PeReader.MAGIC
          ? Optional.of(new PeReader(bytes).platform())
          : Optional.empty();
    } catch (IOException cutShort) {
      return Optional.empty();
    }
  }
}
