package org.envmatrix.packages;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.envmatrix.packages.lock.Pin;
import org.envmatrix.packages.source.PinnedProgram;
import org.envmatrix.storage.Cache;
import org.envmatrix.storage.Scratch;

/** conda-forge's bubblewrap, for hosts that have none of their own. */
public final class Bubblewrap {
  private static final String FOLDER = "bubblewrap-0.11.1/";

  public static final PinnedProgram BWRAP =
      new PinnedProgram(
          FOLDER + "bin/bwrap", "beacdfc66e4b3866edd9dbd9c6006acb95bc6d8cdc23b5ac6f11c2bdb8f904a4");

  private static final PinnedProgram LIBCAP =
      new PinnedProgram(
          FOLDER + "lib/libcap.so.2",
          "4099b74b4ef29d268138bace58f84e0718a630ef85acd8258ce750fdd0799d73");

  public static final List<PinnedProgram> FILES = List.of(BWRAP, LIBCAP);

  private Bubblewrap() {}

  /** Downloads the files that the cache lacks, and returns the program. */
  public static Path fetch(Packages packages) throws IOException, InterruptedException {
    fetch(
        packages,
        BWRAP,
        new Pin(
            Pin.CONDA_FORGE,
            "bubblewrap",
            "0.11.1",
            "h008f793_0",
            "63cba44b69dc6c5685d393b9a9354c775519f9dc5cbf3429e1c5a31350479133",
            51_188));
    fetch(
        packages,
        LIBCAP,
        new Pin(
            Pin.CONDA_FORGE,
            "libcap",
            "2.77",
            "hd0affe5_1",
            "37c41b1024d0c75da76822e3c079aabaf121618a32fe05e53a897b35a88008fc",
            124_432));
    return BWRAP.path(packages.cache());
  }

  private static void fetch(Packages packages, PinnedProgram file, Pin pin)
      throws IOException, InterruptedException {
    Cache cache = packages.cache();
    if (file.isInstalled(cache)) {
      return;
    }
    try (Scratch scratch = cache.scratch()) {
      Path unpacked = packages.unpack(pin, scratch.path(), bytes -> {});
      try (InputStream content =
          Files.newInputStream(unpacked.resolve(file.name().substring(FOLDER.length())))) {
        file.install(cache, content);
      }
    }
  }
}
