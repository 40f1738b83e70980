package org.envmatrix.binary;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Reads the imports and exports of a DLL. Loading does not need delay-loaded imports. */
final class PeReader {
  static final long MAGIC = 0x5a4d;

  private record Section(long address, long size, long offset) {}

  private static final long SIGNATURE = 0x4550;
  private static final long PE32_PLUS = 0x20b;
  private static final int SECTION_HEADER = 40;
  private static final int IMPORT_ENTRY = 20;
  private static final int MOST_SECTIONS = 96;
  private static final int MOST_EXPORTS = 0x10000;
  private static final Map<Integer, String> MACHINES =
      Map.of(0x14c, "x86", 0x8664, "x86_64", 0xaa64, "aarch64", 0x1c4, "arm");

  private final Bytes bytes;
  private final List<Section> sections = new ArrayList<>();
  private int word;

  PeReader(Bytes bytes) {
    this.bytes = bytes;
  }

  Platform platform() throws IOException {
    long start = start();
    String other = bytes.number(start + 24, 2) == PE32_PLUS ? "other64" : "other32";
    return new Platform(
        Platform.WINDOWS, MACHINES.getOrDefault((int) bytes.number(start + 4, 2), other));
  }

  Binary.Pe read() throws IOException {
    long start = start();
    long count = bytes.number(start + 6, 2);
    if (bytes.number(start, 4) != SIGNATURE || count > MOST_SECTIONS) {
      throw new IOException("its PE header is broken");
    }
    long optional = start + 24;
    word = bytes.number(optional, 2) == PE32_PLUS ? 8 : 4;
    for (long i = 0; i < count; i++) {
      long at = optional + bytes.number(start + 20, 2) + i * SECTION_HEADER;
      var section =
          new Section(bytes.number(at + 12, 4), bytes.number(at + 16, 4), bytes.number(at + 20, 4));
      bytes.require(section.offset(), section.size());
      sections.add(section);
    }
    long directories = optional + (word == 8 ? 112 : 96);
    return new Binary.Pe(
        platform(),
        imports(bytes.number(directories + 8, 4)),
        exports(bytes.number(directories, 4), bytes.number(directories + 4, 4)));
  }

  private long start() throws IOException {
    return bytes.number(0x3c, 4);
  }

  private Map<String, Set<String>> imports(long directory) throws IOException {
    Map<String, Set<String>> imports = new LinkedHashMap<>();
    for (long at = directory; at != 0 && number(at + 12, 4) != 0; at += IMPORT_ENTRY) {
      // Some linkers write no lookup table; until it is bound, the address table is its copy.
      long table = number(at, 4) == 0 ? number(at + 16, 4) : number(at, 4);
      imports
          .computeIfAbsent(text(number(at + 12, 4)), dll -> new TreeSet<>())
          .addAll(functions(table));
    }
    return imports;
  }

  private Set<String> functions(long table) throws IOException {
    Set<String> functions = new TreeSet<>();
    for (long at = table; number(at, word) != 0; at += word) {
      long entry = number(at, word);
      boolean byOrdinal = entry >>> (8 * word - 1) != 0;
      functions.add(byOrdinal ? "#" + (entry & 0xffff) : text(entry + 2));
    }
    return functions;
  }

  private Map<String, String> exports(long directory, long size) throws IOException {
    Map<String, String> exports = new HashMap<>();
    if (directory == 0) {
      return exports;
    }
    long firstOrdinal = number(directory + 16, 4);
    long addresses = number(directory + 28, 4);
    long names = number(directory + 32, 4);
    long ordinals = number(directory + 36, 4);
    for (long i = 0; i < Math.min(number(directory + 20, 4), MOST_EXPORTS); i++) {
      long address = number(addresses + 4 * i, 4);
      if (address != 0) {
        boolean forwarded = address >= directory && address < directory + size;
        exports.put("#" + (firstOrdinal + i), forwarded ? text(address) : "");
      }
    }
    for (long i = 0; i < number(directory + 24, 4); i++) {
      long ordinal = firstOrdinal + number(ordinals + 2 * i, 2);
      String name = text(number(names + 4 * i, 4));
      exports.put(name, exports.getOrDefault("#" + ordinal, ""));
    }
    return exports;
  }

  private long number(long address, int width) throws IOException {
    return bytes.number(offset(address), width);
  }

  private String text(long address) throws IOException {
    return bytes.text(offset(address));
  }

  private long offset(long address) throws IOException {
    for (Section section : sections) {
      long into = address - section.address();
      if (into >= 0 && into < section.size()) {
        return section.offset() + into;
      }
    }
    throw new IOException("one of its tables is missing");
  }
}
