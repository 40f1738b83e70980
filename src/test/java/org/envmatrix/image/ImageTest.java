package org.envmatrix.image;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.ZstdOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.io.function.IOConsumer;
import org.envmatrix.TestImages;
import org.envmatrix.image.assembly.Assembler;
import org.envmatrix.image.assembly.Downloads;
import org.envmatrix.image.layer.Layer;
import org.envmatrix.image.layer.LayerFile;
import org.envmatrix.image.layer.LayerStore;
import org.envmatrix.image.layer.PackedLayer;
import org.envmatrix.image.oci.Image;
import org.envmatrix.matrix.Cell;
import org.envmatrix.packages.Packages;
import org.envmatrix.packages.lock.Lock;
import org.envmatrix.run.Events;
import org.envmatrix.run.source.CellPlanner;
import org.envmatrix.run.source.Locking;
import org.envmatrix.run.source.MatrixDefinition;
import org.envmatrix.run.source.Pinning;
import org.envmatrix.storage.Cache;
import org.envmatrix.storage.Sha256;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ImageTest {
  @TempDir Path folder;

  private static Image vectorAdd(String cuda, Cache cache) throws Exception {

    var cell = Cell.of(cuda, "jcuda", "12.6.0");
    var packages = new Packages(TestImages.cache(), System.getenv(), false);
    Path file = Path.of("matrix.yaml");
    var planner =
        new CellPlanner(
            MatrixDefinition.read(file),
            Pinning.beside(file, Locking.FROZEN, packages, Events.NONE));
    try (var assembler =
        new Assembler(cache, packages, Lock.read(Path.of("matrix.lock")), new Downloads() {})) {
      return assembler.assemble(List.of(planner.plan(cell, true))).get(0).get().image();
    }
  }

  @Test
  void theSameLockGivesTheSameSmallImageInAnotherCache() throws Exception {
    Image here = vectorAdd("13.0", TestImages.cache());
    Image there = vectorAdd("13.0", Cache.open(folder));

    assertThat(there.digest()).isEqualTo(here.digest());
    assertThat(there.layers().stream().mapToLong(Layer::size).sum()).isLessThan(400_000_000);
    assertThat(there.layers().stream().flatMap(layer -> layer.files().stream()))
        .contains(new LayerFile("cell/cuda/nvrtc/libnvrtc.so.13", 0, false, "libnvrtc.so.13.0.88"));
    assertThat(folder.resolve("scratch")).isEmptyDirectory();
  }

  @Test
  void aLayerIsNamedByItsTarAndForgottenOnceTouched() throws IOException {
    var store = new LayerStore(Cache.open(folder));
    IOConsumer<Path> filler = root -> Files.writeString(LayerStore.place(root, "cell/a/f"), "one");
    Layer layer = store.add(filler);

    assertThat(layer.digest()).isEqualTo("sha256:" + Sha256.ofContent(layer::writeTo));
    assertThat(store.find(layer.digest())).contains(layer);
    Files.writeString(layer.root().resolve("cell/a/f"), "two");
    assertThat(store.find(layer.digest())).isEmpty();
    assertThat(store.add(filler).root().resolve("cell/a/f")).hasContent("one");
  }

  @Test
  void aLayerIsForgottenEvenIfTheDamageKeptSizeAndTime() throws Exception {
    var store = new LayerStore(Cache.open(folder));
    Layer layer = store.add(root -> Files.writeString(LayerStore.place(root, "cell/a/f"), "one"));
    Path file = layer.root().resolve("cell/a/f");
    FileTime before = Files.getLastModifiedTime(file);

    for (String content : List.of("one", "two")) {
      Thread.sleep(30); // File times move in steps of some milliseconds.
      Files.setLastModifiedTime(Files.writeString(file, content), before);
      assertThat(store.find(layer.digest()).isPresent()).isEqualTo(content.equals("one"));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "../../../../outside",
        "cell/../../../../../outside",
        "cell/link/outside",
        "ABSOLUTE"
      })
  void aPackedLayerCannotWriteOutsideItsFolder(String name) throws IOException {
    var packed = new ByteArrayOutputStream();
    try (var zstd = new ZstdOutputStream(packed);
        var tar = new TarArchiveOutputStream(zstd)) {
      tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_GNU);
      var link = new TarArchiveEntry("cell/link", TarConstants.LF_SYMLINK);
      link.setLinkName(folder.toString());
      tar.putArchiveEntry(link);
      tar.closeArchiveEntry();
      tar.putArchiveEntry(new TarArchiveEntry(name.replace("ABSOLUTE", folder + "/outside"), true));
      tar.closeArchiveEntry();
    }
    var store = new LayerStore(Cache.open(folder));

    assertThatThrownBy(
            () ->
                PackedLayer.unpack(
                    new ByteArrayInputStream(packed.toByteArray()), "sha256:0", 9999, store))
        .hasMessageContaining("outside its layer");
    assertThat(folder.resolve("outside")).doesNotExist();
  }
}
