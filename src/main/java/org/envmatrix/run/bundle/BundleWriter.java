package org.envmatrix.run.bundle;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.envmatrix.InputException;
import org.envmatrix.image.assembly.Build;
import org.envmatrix.image.layer.Layer;
import org.envmatrix.image.layer.PackedLayer;
import org.envmatrix.matrix.Cell;
import org.envmatrix.packages.Bubblewrap;
import org.envmatrix.packages.source.PinnedProgram;
import org.envmatrix.run.ErrorVerdicts;
import org.envmatrix.run.source.CellSource;
import org.envmatrix.storage.AtomicFile;
import org.envmatrix.storage.Cache;
import org.envmatrix.storage.Json;
import org.envmatrix.storage.Zstandard;
import org.envmatrix.verdict.Status;
import org.envmatrix.verdict.Verdict;

/** Writes one zip file with all that a matrix needs on a host with no network. */
public final class BundleWriter {
  private final Map<String, Layer> layers = new TreeMap<>();

  private BundleWriter() {}

  /** Writes nothing unless every cell could be assembled, or is known to be skipped. */
  public static void write(CellSource source, Cache cache, Path file)
      throws IOException, InterruptedException {
    if (source.needsDocker()) {
      throw new InputException(
          "A bundle cannot hold a base that is a registry image or a Dockerfile. Leave those cells out, as with --only base=glibc-2.34.");
    }
    var bundle = new BundleWriter();
    Map<String, BundleIndex.Entry> withStub = bundle.entries(source.builds(true, null));
    Map<String, BundleIndex.Entry> withGpu = bundle.entries(source.builds(false, null));
    BundleIndex.Entry probe = bundle.entry(source.probe());
    source.bubblewrap();
    Map<String, Long> sizes = new HashMap<>();
    bundle.layers.forEach((digest, layer) -> sizes.put(digest, layer.size()));
    var index =
        new BundleIndex(
            BundleIndex.FORMAT_VERSION, source.matrix(), sizes, probe, withGpu, withStub);
    byte[] contents = Json.bytes(index);
    if (contents.length > BundleIndex.MAX_BYTES) {
      throw new InputException("These are too many cells for one bundle. Split them with --shard.");
    }
    Zstandard.load(cache);
    AtomicFile.write(
        file,
        out -> {
          try (var zip = new ZipOutputStream(out)) {
            begin(zip, BundleIndex.NAME);
            zip.write(contents);
            for (PinnedProgram tool : Bubblewrap.FILES) {
              begin(zip, BundleIndex.toolName(tool.sha256()));
              Files.copy(tool.path(cache), zip);
            }
            zip.closeEntry();
            zip.setLevel(Deflater.NO_COMPRESSION);
            for (Layer layer : bundle.layers.values()) {
              begin(zip, BundleIndex.layerName(layer.digest()));
              PackedLayer.pack(layer, zip);
            }
          }
        });
  }

  private static void begin(ZipOutputStream zip, String name) throws IOException {
    var entry = new ZipEntry(name);
    entry.setTimeLocal(LocalDateTime.of(2000, 1, 1, 0, 0));
    zip.putNextEntry(entry);
  }

  private Map<String, BundleIndex.Entry> entries(Map<Cell, CompletableFuture<Build>> builds)
      throws IOException, InterruptedException {
    Map<String, BundleIndex.Entry> entries = new HashMap<>();
    for (Map.Entry<Cell, CompletableFuture<Build>> build : builds.entrySet()) {
      entries.put(build.getKey().id(), entry(build.getValue()));
    }
    return entries;
  }

  private BundleIndex.Entry entry(CompletableFuture<Build> future)
      throws IOException, InterruptedException {
    try {
      Build build = future.get();
      build.image().layers().forEach(layer -> layers.put(layer.digest(), layer));
      return BundleIndex.Entry.of(build);
    } catch (ExecutionException e) {
      Verdict verdict = ErrorVerdicts.verdict(e);
      if (verdict.status() != Status.SKIPPED) {
        throw new IOException(verdict.evidence() + "\n" + verdict.remedy(), e);
      }
      return BundleIndex.Entry.skipped(verdict.evidence());
    }
  }
}
