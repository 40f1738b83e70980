package org.envmatrix.binary;

import java.util.Locale;

/**
 * A system and a processor, spelt as in the names of natives: linux-x86_64.
 *
 * @param musl whether its C library is musl, as on Alpine Linux
 */
public record Platform(String os, String arch, boolean musl) {
  public static final String LINUX = "linux";
  public static final String WINDOWS = "windows";

  /** That of every cell. */
  public static final Platform LINUX_X86_64 = new Platform(LINUX, "x86_64");

  public Platform(String os, String arch) {
    this(os, arch, false);
  }

  /** From a JVM's {@code os.name} and {@code os.arch}. */
  public static Platform ofJava(String osName, String osArch) {
    String arch =
        switch (osArch) {
          case "amd64" -> "x86_64";
          case "i386", "i486", "i586", "i686" -> "x86";
          case "ppc64le" -> "ppc_64";
          case "ppc64" -> "ppc_64_be";
          default -> osArch;
        };
    String os = osName.toLowerCase(Locale.ROOT).split(" ", -1)[0];
    return new Platform(os.equals("mac") ? "macos" : os, arch);
  }

  /**
   * Whether a process would try to load a library. musl tries those for glibc, and not the reverse.
   */
  public boolean loads(Platform library) {
    return os.equals(library.os) && arch.equals(library.arch) && (musl || !library.musl);
  }

  public boolean windows() {
    return os.equals(WINDOWS);
  }

  public int bits() {
    return arch.contains("64") || arch.equals("s390x") ? 64 : 32;
  }

  @Override
  public String toString() {
    return os + (musl ? "-musl-" : "-") + arch;
  }
}
