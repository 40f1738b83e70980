package org.envmatrix.tables;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.envmatrix.binary.Binary;
import org.envmatrix.cuda.CudaLibrary;
import org.envmatrix.cuda.Version;
import org.envmatrix.packages.Packages;
import org.envmatrix.packages.lock.Request;
import org.envmatrix.packages.source.NoSuchPackage;
import org.envmatrix.storage.Cache;
import org.envmatrix.storage.Scratch;

/** The functions that each CUDA's libraries offer, read once from conda-forge's packages. */
final class Toolkits {
  static final String DRIVER = "cuda";

  /** By the name of the library. The driver's stub has a package from CUDA 12 on. */
  static final Map<String, String> PACKAGES =
      new TreeMap<>(
          Map.of(
              DRIVER,
              "cuda-driver-dev_linux-64",
              "cudart",
              "cuda-cudart_linux-64",
              "nvrtc",
              "cuda-nvrtc",
              "cublas",
              "libcublas",
              "cufft",
              "libcufft",
              "curand",
              "libcurand",
              "cusparse",
              "libcusparse",
              "cusolver",
              "libcusolver"));

  private final Path notes;
  private final Map<Path, Optional<Set<String>>> noted = new HashMap<>();

  Toolkits(Path notes) {
    this.notes = notes;
  }

  /** Empty if the library has not been read, or has no package. */
  Optional<Set<String>> functions(String library, String cuda) {
    return noted.computeIfAbsent(
        note(library, cuda),
        note -> {
          try {
            return Files.exists(note)
                ? Optional.of(Set.copyOf(Files.readAllLines(note))).filter(all -> !all.isEmpty())
                : Optional.empty();
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }

  /** Before 10.1, no two toolkits had a library of one name. */
  static boolean isCompared(String cuda) {
    return new Version(cuda).atLeast("10.1");
  }

  /** Whether it has been looked for, even if it has no package. */
  boolean isNoted(String cuda) {
    return Files.exists(note("cudart", cuda));
  }

  void read(String library, String cuda) throws IOException, InterruptedException {
    if (Files.exists(note(library, cuda))) {
      return;
    }
    boolean split = new Version(cuda).atLeast("12");
    Request request =
        split
            ? new Request(requireNonNull(PACKAGES.get(library)), null, cuda)
            : new Request("cudatoolkit", cuda, null);
    Map<String, Set<String>> functions = new HashMap<>();
    (split ? Set.of(library) : PACKAGES.keySet()).forEach(l -> functions.put(l, new TreeSet<>()));
    Cache cache = Cache.open(Cache.locate(System.getenv()));
    var packages = new Packages(cache, System.getenv(), false);
    try (Scratch scratch = cache.scratch()) {
      Path folder =
          packages.unpack(
              packages.resolve(request),
              file -> functions.containsKey(libraryOf(file)),
              scratch.path(),
              bytes -> {});
      try (Stream<Path> files = Files.walk(folder)) {
        for (Path file :
            files.filter(f -> Files.isRegularFile(f) && !Files.isSymbolicLink(f)).toList()) {
          if (functions.containsKey(libraryOf(file))) {
            requireNonNull(functions.get(libraryOf(file)))
                .addAll(((Binary.Elf) Binary.read(file)).exports());
          }
        }
      }
    } catch (NoSuchPackage e) {
      System.err.println("There is no " + request);
    } catch (IOException e) {
      System.err.println(request + " is left for another time: " + e.getMessage());
      return;
    }
    Files.createDirectories(notes);
    for (var entry : functions.entrySet()) {
      Files.write(note(entry.getKey(), cuda), entry.getValue());
    }
  }

  /** cuBLASLt counts as cuBLAS, and so on. */
  private static String libraryOf(Path file) {
    return CudaLibrary.of(file.getFileName().toString()).map(CudaLibrary::functionsOf).orElse("");
  }

  private Path note(String library, String cuda) {
    return notes.resolve(library + "-" + cuda + ".txt");
  }
}
