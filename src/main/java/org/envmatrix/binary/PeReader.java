package org.envmatrix.binary;

import com.kichik.pecoff4j.COFFHeader;
import com.kichik.pecoff4j.DOSHeader;
import com.kichik.pecoff4j.ExportDirectory;
import com.kichik.pecoff4j.SectionHeader;
import com.kichik.pecoff4j.io.DataReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * Reads the imports and exports of a DLL. pecoff4j's parser would load every section, so it is
 * given one structure at a time. Delay-loaded imports are left out, since loading does not need
 * them.
 */
final class PeReader {
  static final long MAGIC = 0x5a4d;

  private static final long SIGNATURE = 0x4550;
  private static final long PE32_PLUS = 0x20b;
  private static final int SECTION_HEADER = 40;
  private static final int IMPORT_ENTRY = 20;
  private static final int MOST_SECTIONS = 96;
  private static final int MOST_EXPORTS = 0x10000;
  private static final Map<Integer, String> MACHINES =
      Map.of(0x14c, "x86", 0x8664, "x86_64", 0xaa64, "aarch64", 0x1c4, "arm");

  private final Bytes bytes;
  private final List<SectionHeader> sections = new ArrayList<>();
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
    COFFHeader header = COFFHeader.read(structure(start + 4, 20));
    if (bytes.number(start, 4) != SIGNATURE || header.getNumberOfSections() > MOST_SECTIONS) {
      throw new IOException("its PE header is broken");
    }
    long optional = start + 24;
    word = bytes.number(optional, 2) == PE32_PLUS ? 8 : 4;
    for (long i = 0; i < header.getNumberOfSections(); i++) {
      long at = optional + header.getSizeOfOptionalHeader() + i * SECTION_HEADER;
      SectionHeader section = SectionHeader.read(structure(at, SECTION_HEADER));
      bytes.require(section.getPointerToRawData(), section.getSizeOfRawData());
      sections.add(section);
    }
    long directories = optional + (word == 8 ? 112 : 96);
    return new Binary.Pe(
        platform(),
        imports(bytes.number(directories + 8, 4)),
        exports(bytes.number(directories, 4), bytes.number(directories + 4, 4)));
  }

  private long start() throws IOException {
    return DOSHeader.read(structure(0, 64)).getAddressOfNewExeHeader();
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
    bytes.require(offset(directory), 40);
    ExportDirectory table = ExportDirectory.read(bytes.upTo(offset(directory), 40));
    for (long i = 0; i < Math.min(table.getAddressTableEntries(), MOST_EXPORTS); i++) {
      long address = number(table.getExportAddressTableRVA() + 4 * i, 4);
      if (address != 0) {
        boolean forwarded = address >= directory && address < directory + size;
        exports.put("#" + (table.getOrdinalBase() + i), forwarded ? text(address) : "");
      }
    }
    for (long i = 0; i < table.getNumberOfNamePointers(); i++) {
      long ordinal = table.getOrdinalBase() + number(table.getOrdinalTableRVA() + 2 * i, 2);
      String name = text(number(table.getNamePointerRVA() + 4 * i, 4));
      exports.put(name, exports.getOrDefault("#" + ordinal, ""));
    }
    return exports;
  }

  private DataReader structure(long at, int size) throws IOException {
    bytes.require(at, size);
    return new DataReader(bytes.upTo(at, size));
  }

  private long number(long address, int width) throws IOException {
    return bytes.number(offset(address), width);
  }

  private String text(long address) throws IOException {
    return bytes.text(offset(address));
  }

  private long offset(long address) throws IOException {
    for (SectionHeader section : sections) {
      long into = address - section.getVirtualAddress();
      if (into >= 0 && into < section.getSizeOfRawData()) {
        return section.getPointerToRawData() + into;
      }
    }
    throw new IOException("one of its tables is missing");
  }
}
