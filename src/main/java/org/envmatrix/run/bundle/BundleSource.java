package org.envmatrix.run.bundle;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.UnaryOperator;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.envmatrix.InputException;
import org.envmatrix.RemediableException;
import org.envmatrix.Workers;
import org.envmatrix.engine.BaseImageStore;
import org.envmatrix.image.assembly.Build;
import org.envmatrix.image.layer.Layer;
import org.envmatrix.image.layer.LayerStore;
import org.envmatrix.image.layer.PackedLayer;
import org.envmatrix.matrix.Cell;
import org.envmatrix.matrix.Matrix;
import org.envmatrix.packages.Bubblewrap;
import org.envmatrix.packages.source.PinnedProgram;
import org.envmatrix.run.migration.OldBundle;
import org.envmatrix.run.source.CellSource;
import org.envmatrix.storage.Cache;
import org.envmatrix.storage.Json;
import org.envmatrix.storage.Zstandard;
import org.envmatrix.verdict.Untestable;
import org.envmatrix.verdict.Verdict;
import org.jspecify.annotations.Nullable;

/**
 * Cells from a bundle. Its layers enter the cache only under their true digests, and its programs
 * only with the checksums that envmatrix pins, so a stranger's bundle cannot touch another run.
 */
public final class BundleSource implements CellSource {
  private static final String PACK_AGAIN = "Copy it again, or make it anew with `envmatrix pack`.";

  private final Path file;
  private final Cache cache;
  private final ZipFile zip;
  private final BundleIndex index;
  private final Matrix matrix;
  private final OldBundle old;
  private final Map<String, CompletableFuture<Layer>> layers = new HashMap<>();
  private final Workers workers = new Workers(4);

  /** Runs the part of the bundle's matrix that the selection keeps. */
  public BundleSource(Path file, UnaryOperator<Matrix> selection, Cache cache) throws IOException {
    this.file = file;
    this.cache = cache;
    old = new OldBundle(cache);
    try (var first = new ZipFile(file.toFile())) {
      index = readIndex(first);
    } catch (ZipException | EOFException | JsonProcessingException e) {
      throw new InputException(
          file + " is cut off or damaged, or is no bundle of envmatrix. " + PACK_AGAIN, e);
    }
    matrix = selection.apply(index.matrix());
    zip = new ZipFile(file.toFile()); // Last, so that a refusal leaves nothing open.
  }

  /** A bundle is a zip file, and no YAML file starts as one does. */
  public static boolean isBundle(Path file) throws IOException {
    if (!Files.isRegularFile(file)) {
      return false;
    }
    try (InputStream in = Files.newInputStream(file)) {
      return Arrays.equals(in.readNBytes(4), new byte[] {'P', 'K', 3, 4});
    }
  }

  private BundleIndex readIndex(ZipFile zip) throws IOException {
    try (InputStream in = open(zip, BundleIndex.NAME)) {
      JsonNode content = indexReader().readTree(in);
      int format = content.path("formatVersion").asInt();
      if (format > BundleIndex.FORMAT_VERSION) {
        throw new InputException(
            "%s has format %d, from a newer envmatrix. Upgrade envmatrix.".formatted(file, format));
      } else if (!content.isObject() || holdsNull(content)) {
        throw new ZipException("a part of its index is null");
      }
      return Json.MAPPER.treeToValue(content, BundleIndex.class);
    }
  }

  /** An index leaves out what it has no value for. */
  private static boolean holdsNull(JsonNode node) {
    return node.isNull() || node.valueStream().anyMatch(BundleSource::holdsNull);
  }

  /** A small zip entry can inflate to any size. */
  private static JsonMapper indexReader() {
    var limits =
        StreamReadConstraints.builder()
            .maxDocumentLength(BundleIndex.MAX_BYTES)
            .maxTokenCount(10_000_000);
    return new JsonMapper(JsonFactory.builder().streamReadConstraints(limits.build()).build());
  }

  private static InputStream open(ZipFile zip, String name) throws IOException {
    ZipEntry entry = zip.getEntry(name);
    if (entry == null) {
      throw new ZipException("it has no " + name);
    }
    return zip.getInputStream(entry);
  }

  @Override
  public Matrix matrix() {
    return matrix;
  }

  @Override
  public String fileName() {
    return file.getFileName().toString();
  }

  @Override
  public Path bubblewrap() throws IOException {
    for (PinnedProgram tool : Bubblewrap.FILES) {
      if (!tool.isInstalled(cache)) {
        try (InputStream content = open(zip, BundleIndex.toolName(tool.sha256()))) {
          tool.install(cache, content);
        }
      }
    }
    return Bubblewrap.BWRAP.path(cache);
  }

  @Override
  public CompletableFuture<Build> probe() {
    return build(index.probe());
  }

  @Override
  public Map<Cell, CompletableFuture<Build>> builds(
      boolean stubDriver, @Nullable BaseImageStore engine) {
    Map<String, BundleIndex.Entry> entries = stubDriver ? index.withStub() : index.withGpu();
    Map<Cell, CompletableFuture<Build>> builds = new LinkedHashMap<>();
    for (Cell cell : matrix.cells()) {
      builds.put(cell, build(Objects.requireNonNull(entries.get(cell.id()))));
    }
    return builds;
  }

  private CompletableFuture<Build> build(BundleIndex.Entry entry) {
    if (entry.program() == null) {
      return CompletableFuture.failedFuture(
          new Untestable(new Verdict.Skipped(String.valueOf(entry.skipped()))));
    }
    List<CompletableFuture<Layer>> stack =
        entry.layers().stream().map(digest -> layers.computeIfAbsent(digest, this::layer)).toList();
    return Build.when(stack, entry.program(), entry.natives()).thenApply(this::upgraded);
  }

  private Build upgraded(Build build) {
    try {
      return old.upgraded(build);
    } catch (IOException e) {
      throw failure("A program of %s cannot be brought up to date: %s", e);
    }
  }

  private CompletableFuture<Layer> layer(String digest) {
    return workers.start(
        () -> {
          try {
            return findOrUnpack(digest);
          } catch (IOException e) {
            throw failure("A layer of %s cannot be unpacked: %s", e);
          }
        });
  }

  /** The sentence has a place for the bundle's name, and one for the reason. */
  private CompletionException failure(String sentence, IOException cause) {
    var why = RemediableException.of(cause, PACK_AGAIN);
    return new CompletionException(
        new RemediableException(sentence.formatted(fileName(), why.getMessage()), why.remedy()));
  }

  private Layer findOrUnpack(String digest) throws IOException {
    var store = new LayerStore(cache);
    Optional<Layer> known = store.find(digest);
    if (known.isPresent()) {
      return known.get();
    }
    long size = Objects.requireNonNull(index.sizes().get(digest));
    if (Files.getFileStore(cache.root()).getUsableSpace() < size) {
      throw RemediableException.diskFull(
          "No space left on device for a layer of " + size + " bytes");
    }
    Zstandard.load(cache);
    try (InputStream packed = open(zip, BundleIndex.layerName(digest))) {
      return PackedLayer.unpack(packed, digest, size, store);
    }
  }

  @Override
  public void close() throws IOException {
    workers.close();
    zip.close();
  }
}
