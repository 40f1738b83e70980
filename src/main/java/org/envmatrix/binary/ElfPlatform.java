package org.envmatrix.binary;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Tells which system and processor an ELF file is for. Many systems share the format. */
final class ElfPlatform {
  private static final int CLASS_AT = 4;
  private static final int ORDER_AT = 5;
  private static final int SYSTEM_AT = 7;
  private static final int MACHINE_AT = 18;
  private static final String OTHER = "other";

  /** Linux leaves this byte at 0, and so do several others. */
  private static final Map<Integer, String> BY_HEADER =
      Map.of(
          0,
          Platform.LINUX,
          3,
          Platform.LINUX,
          2,
          "netbsd",
          6,
          "solaris",
          9,
          "freebsd",
          12,
          "openbsd");

  private static final List<String> NAMED_IN_NOTES =
      List.of("Android", "DragonFly", "FreeBSD", "NetBSD", "OpenBSD");
  private static final Map<String, String> BY_LIBC =
      Map.of(
          "libc.so.1",
          "solaris",
          "libc.so.6",
          Platform.LINUX,
          "libc.so.7",
          "freebsd",
          "libc.so.8",
          "dragonfly");

  /** glibc numbers these 6 and 2. */
  private static final List<String> BESIDE_SOLARIS_LIBC = List.of("libm.so.2", "libdl.so.1");

  private static final Map<Integer, String> MACHINES_32 = Map.of(3, "x86", 40, "arm");
  private static final Map<Integer, String> MACHINES_64 =
      Map.of(62, "x86_64", 183, "aarch64", 21, "ppc_64", 243, "riscv64", 258, "loongarch64");

  private ElfPlatform() {}

  /** The processor is certain, and Linux may yet be another system. Sets the order of the bytes. */
  static Platform byHeader(Bytes bytes) throws IOException {
    boolean wide = bytes.u8(CLASS_AT) == 2;
    boolean bigEndian = bytes.u8(ORDER_AT) == 2;
    bytes.bigEndian(bigEndian);
    String arch =
        (wide ? MACHINES_64 : MACHINES_32)
            .getOrDefault((int) bytes.number(MACHINE_AT, 2), OTHER + (wide ? 64 : 32));
    return new Platform(
        BY_HEADER.getOrDefault(bytes.u8(SYSTEM_AT), OTHER), bigEndian ? arch + "_be" : arch);
  }

  /**
   * Tells Linux from the systems that have the same header.
   *
   * @param notes the names in its notes
   * @param needed the libraries that it links, of which the C library gives a system away
   */
  static Platform of(Platform byHeader, List<String> notes, List<String> needed) {
    if (!byHeader.os().equals(Platform.LINUX)) {
      return byHeader;
    }
    String arch = byHeader.arch();
    Optional<String> noted = NAMED_IN_NOTES.stream().filter(notes::contains).findFirst();
    Optional<String> libc = needed.stream().filter(name -> name.startsWith("libc.")).findFirst();
    if (noted.isPresent()) {
      return new Platform(noted.get().toLowerCase(Locale.ROOT), arch);
    } else if (libc.isEmpty()) {
      return needed.stream().anyMatch(BESIDE_SOLARIS_LIBC::contains)
          ? new Platform("solaris", arch)
          : byHeader;
    } else if (libc.get().matches("libc\\.so\\.[\\d.]+")) {
      return new Platform(BY_LIBC.getOrDefault(libc.get(), OTHER), arch);
    }
    // Android and musl both have a libc.so with no number, but musl has no libraries beside it.
    boolean android = Stream.of("libdl.so", "libm.so", "liblog.so").anyMatch(needed::contains);
    return android ? new Platform("android", arch) : new Platform(Platform.LINUX, arch, true);
  }
}
