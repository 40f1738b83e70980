package org.envmatrix.run.bundle;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.envmatrix.image.assembly.Build;
import org.envmatrix.image.layer.Layer;
import org.envmatrix.image.plan.NativeFile;
import org.envmatrix.image.plan.Program;
import org.envmatrix.matrix.Cell;
import org.envmatrix.matrix.Expectation;
import org.envmatrix.matrix.Matrix;
import org.envmatrix.matrix.NodePool;
import org.jspecify.annotations.Nullable;

/**
 * The table of contents of a bundle. It holds finished cells and no recipes, so a bundle runs the
 * same whatever the recipes of the release that opens it.
 *
 * @param sizes the size of each layer's tar, by digest
 * @param withGpu by cell id
 * @param withStub the same cells for a host without a GPU
 */
public record BundleIndex(
    int formatVersion,
    Matrix matrix,
    Map<String, Long> sizes,
    Entry probe,
    Map<String, Entry> withGpu,
    Map<String, Entry> withStub) {
  static final int FORMAT_VERSION = 1;
  static final int MAX_BYTES = 128 << 20;
  public static final String NAME = "envmatrix-bundle.json";

  /** No layer of a toolkit comes near this. */
  private static final long MAX_LAYER_BYTES = 64L << 30;

  /** A bundle may be a stranger's, and its parts become file names, commands and tables. */
  public BundleIndex {
    require(formatVersion >= 1 && present(matrix, sizes, probe, withGpu, withStub));
    require(present(matrix.name(), matrix.cells(), matrix.expectations(), matrix.nodes()));
    sizes.forEach(
        (digest, size) ->
            require(digest.matches("sha256:[0-9a-f]{64}") && size > 0 && size <= MAX_LAYER_BYTES));
    require(isWhole(probe, sizes));
    require(Set.copyOf(matrix.cells()).size() == matrix.cells().size());
    for (Cell cell : matrix.cells()) {
      require(isWhole(withGpu.get(cell.id()), sizes) && isWhole(withStub.get(cell.id()), sizes));
    }
    List<String> keys = matrix.axisKeys();
    for (Expectation expectation : matrix.expectations()) {
      require(present(expectation.pattern(), expectation.status()));
      require(keys.containsAll(expectation.pattern().keySet()));
    }
    for (NodePool pool : matrix.nodes()) {
      require(present(pool.name(), pool.nodeSelector(), pool.tolerations(), pool.pullSecrets()));
    }
  }

  private static boolean isWhole(@Nullable Entry entry, Map<String, Long> sizes) {
    if (entry == null || entry.layers() == null) {
      return false;
    }
    Program program = entry.program();
    return program == null
        ? entry.skipped() != null
        : !entry.layers().isEmpty()
            && sizes.keySet().containsAll(entry.layers())
            && entry.natives().stream().allMatch(file -> present(file.jar(), file.entry()));
  }

  private static boolean present(@Nullable Object... parts) {
    return !Arrays.asList(parts).contains(null);
  }

  private static void require(boolean valid) {
    if (!valid) {
      throw new IllegalArgumentException("a part is missing or misnamed");
    }
  }

  /** A cell's layers, by digest, and its program; or the reason why it has nothing to test. */
  public record Entry(
      List<String> layers,
      @Nullable Program program,
      @Nullable String skipped,
      @JsonSetter(nulls = Nulls.AS_EMPTY) List<NativeFile> natives) {
    static Entry skipped(@Nullable String why) {
      return new Entry(List.of(), null, why, List.of());
    }

    public static Entry of(Build build) {
      return new Entry(
          build.image().layers().stream().map(Layer::digest).toList(),
          build.program(),
          null,
          build.natives());
    }
  }

  static String layerName(String digest) {
    return "layers/" + digest.replace("sha256:", "") + ".tar.zst";
  }

  static String toolName(String sha256) {
    return "tools/" + sha256;
  }
}
