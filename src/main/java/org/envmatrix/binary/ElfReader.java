package org.envmatrix.binary;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Reads an ELF file as the loader does, from its dynamic segment. */
final class ElfReader {
  static final long MAGIC = 0x464c457f;

  private record Segment(long type, long offset, long address, long size) {}

  private static final long PT_LOAD = 1;
  private static final long PT_DYNAMIC = 2;
  private static final long PT_NOTE = 4;
  private static final long DT_NEEDED = 1;
  private static final long DT_PLTRELSZ = 2;
  private static final long DT_HASH = 4;
  private static final long DT_STRTAB = 5;
  private static final long DT_SYMTAB = 6;
  private static final long DT_RELA = 7;
  private static final long DT_RELASZ = 8;
  private static final long DT_SONAME = 14;
  private static final long DT_RPATH = 15;
  private static final long DT_REL = 17;
  private static final long DT_RELSZ = 18;
  private static final long DT_PLTREL = 20;
  private static final long DT_JMPREL = 23;
  private static final long DT_BIND_NOW = 24;
  private static final long DT_RUNPATH = 29;
  private static final long DT_FLAGS = 30;
  private static final long DT_GNU_HASH = 0x6ffffef5;
  private static final long DT_FLAGS_1 = 0x6ffffffb;
  private static final long DT_VERDEF = 0x6ffffffc;
  private static final long DT_VERNEED = 0x6ffffffe;
  private static final int DF_BIND_NOW = 8;
  private static final int DF_1_NOW = 1;
  private static final int STB_GLOBAL = 1;
  private static final int VER_FLG_WEAK = 2;
  private static final int MOST_TAGS = 4096;

  private final Bytes bytes;
  private final List<Segment> segments = new ArrayList<>();
  private final Map<Long, Long> tags = new HashMap<>();
  private int word;
  private long strings;
  private long symbols;

  ElfReader(Bytes bytes) {
    this.bytes = bytes;
  }

  Binary.Elf read() throws IOException {
    Platform byHeader = ElfPlatform.byHeader(bytes);
    word = byHeader.bits() / 8;
    readSegments();
    Segment dynamic =
        segments(PT_DYNAMIC).stream()
            .findFirst()
            .orElseThrow(() -> new IOException("it has no dynamic segment"));
    List<Long> names = readTags(dynamic.offset());
    strings = table(DT_STRTAB);
    symbols = table(DT_SYMTAB);
    List<String> needed = new ArrayList<>();
    for (long name : names) {
      needed.add(bytes.text(strings + name));
    }
    return new Binary.Elf(
        ElfPlatform.of(byHeader, namesOfNotes(), needed),
        tags.containsKey(DT_SONAME) ? bytes.text(strings + tag(DT_SONAME)) : "",
        needed,
        tags.containsKey(DT_RUNPATH) ? List.of() : folders(DT_RPATH),
        folders(DT_RUNPATH),
        imports(),
        exports(),
        neededVersions(),
        versions());
  }

  /** The fields of the header and of a segment lie where the size of a word puts them. */
  private void readSegments() throws IOException {
    long table = bytes.number(24 + word, word);
    long entrySize = bytes.number(30 + 3L * word, 2);
    for (long i = 0; i < bytes.number(32 + 3L * word, 2); i++) {
      long at = table + i * entrySize;
      segments.add(
          new Segment(
              bytes.number(at, 4),
              bytes.number(at + word, word),
              bytes.number(at + 2L * word, word),
              bytes.number(at + 4L * word, word)));
    }
    for (Segment segment : segments(PT_LOAD)) {
      bytes.require(segment.offset(), segment.size());
    }
  }

  private List<Segment> segments(long type) {
    return segments.stream().filter(segment -> segment.type() == type).toList();
  }

  /** A note has the sizes of its name and content, a type, and then those two, each padded. */
  private List<String> namesOfNotes() throws IOException {
    List<String> names = new ArrayList<>();
    for (Segment segment : segments(PT_NOTE)) {
      long at = segment.offset();
      while (at + 12 < segment.offset() + segment.size() && names.size() < MOST_TAGS) {
        names.add(bytes.text(at + 12));
        at += 12 + ((bytes.number(at, 4) + 3) & ~3) + ((bytes.number(at + 4, 4) + 3) & ~3);
      }
    }
    return names;
  }

  /** Returns the values of DT_NEEDED, the one tag that repeats. */
  private List<Long> readTags(long start) throws IOException {
    List<Long> needed = new ArrayList<>();
    for (long at = start; bytes.number(at, word) != 0; at += 2L * word) {
      if (at - start > 2L * word * MOST_TAGS) {
        throw new IOException("its dynamic segment has no end");
      }
      tags.put(bytes.number(at, word), bytes.number(at + word, word));
      if (bytes.number(at, word) == DT_NEEDED) {
        needed.add(tag(DT_NEEDED));
      }
    }
    return needed;
  }

  private List<String> folders(long tag) throws IOException {
    return tags.containsKey(tag) ? List.of(bytes.text(strings + tag(tag)).split(":")) : List.of();
  }

  /** A symbol waits for its first call if the procedure linkage table alone refers to it. */
  private Map<String, Boolean> imports() throws IOException {
    boolean now =
        tags.containsKey(DT_BIND_NOW)
            || (tag(DT_FLAGS) & DF_BIND_NOW) != 0
            || (tag(DT_FLAGS_1) & DF_1_NOW) != 0;
    Map<String, Boolean> imports = new TreeMap<>();
    relocated(DT_JMPREL, DT_PLTRELSZ, tag(DT_PLTREL) == DT_RELA)
        .forEach(name -> imports.put(name, !now));
    relocated(DT_RELA, DT_RELASZ, true).forEach(name -> imports.put(name, false));
    relocated(DT_REL, DT_RELSZ, false).forEach(name -> imports.put(name, false));
    return imports;
  }

  /** The undefined symbols, weak ones aside, that a table of relocations refers to. */
  private Set<String> relocated(long table, long size, boolean addends) throws IOException {
    Set<String> names = new HashSet<>();
    Set<Long> seen = new HashSet<>();
    long start = tag(size) == 0 ? 0 : table(table);
    for (long at = 0; at < tag(size); at += (addends ? 3L : 2L) * word) {
      long index = bytes.number(start + at + word, word) >>> (word == 8 ? 32 : 8);
      if (index != 0 && seen.add(index) && !defined(index) && binding(index) == STB_GLOBAL) {
        names.add(name(index));
      }
    }
    return names;
  }

  private Set<String> exports() throws IOException {
    Set<String> names = new HashSet<>();
    long count = symbolCount();
    for (long index = 1; index < count; index++) {
      if (defined(index) && binding(index) != 0) {
        names.add(name(index));
      }
    }
    return names;
  }

  /** The GNU hash table has no count: the last symbol ends the chain that starts last. */
  private long symbolCount() throws IOException {
    if (!tags.containsKey(DT_GNU_HASH)) {
      return bytes.number(table(DT_HASH) + 4, 4);
    }
    long hash = table(DT_GNU_HASH);
    long first = bytes.number(hash + 4, 4);
    long buckets = hash + 16 + bytes.number(hash + 8, 4) * word;
    long chains = buckets + 4 * bytes.number(hash, 4);
    long last = 0;
    for (long at = buckets; at < chains; at += 4) {
      last = Math.max(last, bytes.number(at, 4));
    }
    while (last != 0 && bytes.number(chains + 4 * (last - first), 4) % 2 == 0) {
      last++;
    }
    return last + 1;
  }

  private Map<String, Set<String>> neededVersions() throws IOException {
    Map<String, Set<String>> needed = new LinkedHashMap<>();
    for (long library : chain(DT_VERNEED, 12)) {
      Set<String> versions = new LinkedHashSet<>();
      for (long version : linked(library + bytes.number(library + 8, 4), 12)) {
        if ((bytes.number(version + 4, 2) & VER_FLG_WEAK) == 0) {
          versions.add(string(version + 8));
        }
      }
      needed.put(string(library + 4), versions);
    }
    return needed;
  }

  private Set<String> versions() throws IOException {
    Set<String> versions = new HashSet<>();
    for (long version : chain(DT_VERDEF, 16)) {
      versions.add(string(version + bytes.number(version + 12, 4)));
    }
    return versions;
  }

  private List<Long> chain(long tag, int link) throws IOException {
    return tags.containsKey(tag) ? linked(table(tag), link) : List.of();
  }

  /** The entries of a list in which each holds, at {@code link}, the distance to the next. */
  private List<Long> linked(long first, int link) throws IOException {
    List<Long> entries = new ArrayList<>(List.of(first));
    long at = first;
    while (bytes.number(at + link, 4) != 0 && entries.size() < MOST_TAGS) {
      at += bytes.number(at + link, 4);
      entries.add(at);
    }
    return entries;
  }

  private long symbol(long index) {
    return symbols + index * (word == 8 ? 24 : 16);
  }

  private String name(long index) throws IOException {
    return string(symbol(index));
  }

  private int binding(long index) throws IOException {
    return bytes.u8(symbol(index) + (word == 8 ? 4 : 12)) >> 4;
  }

  private boolean defined(long index) throws IOException {
    return bytes.number(symbol(index) + (word == 8 ? 6 : 14), 2) != 0;
  }

  private String string(long pointer) throws IOException {
    return bytes.text(strings + bytes.number(pointer, 4));
  }

  private long tag(long tag) {
    return tags.getOrDefault(tag, 0L);
  }

  /** Where in the file the table lies whose address a tag gives. */
  private long table(long tag) throws IOException {
    for (Segment segment : segments(PT_LOAD)) {
      long into = tag(tag) - segment.address();
      if (tags.containsKey(tag) && into >= 0 && into < segment.size()) {
        return segment.offset() + into;
      }
    }
    throw new IOException("one of its tables is missing");
  }
}
