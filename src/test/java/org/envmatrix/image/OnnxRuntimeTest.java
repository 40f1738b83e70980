package org.envmatrix.image;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.envmatrix.Heavy;
import org.envmatrix.TestImages;
import org.envmatrix.cli.Workspace;
import org.envmatrix.engine.Launch;
import org.envmatrix.engine.Limits;
import org.envmatrix.engine.embedded.EmbeddedEngine;
import org.envmatrix.image.assembly.Build;
import org.envmatrix.image.layer.Layer;
import org.envmatrix.image.oci.Image;
import org.envmatrix.packages.Packages;
import org.envmatrix.run.Events;
import org.envmatrix.run.bundle.InputFile;
import org.envmatrix.run.source.CellSource;
import org.envmatrix.run.source.Locking;
import org.envmatrix.verdict.Status;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Heavy
class OnnxRuntimeTest {
  @TempDir Path folder;

  /** It needs CUDA 11 and cuDNN 8, none of which these cells download. */
  private static final String VERSION = "1.12.1";

  @Test
  void itsModelsGiveTheCpusNumbersAndARunOnTheCpuIsNotAccepted() throws Exception {
    var user = new Workspace(folder);
    user.write(
        "images/mine.yaml",
        """
        bindings:
          ort:
            artifacts: ["com.microsoft.onnxruntime:onnxruntime_gpu:{version}"]
            natives: [libonnxruntime.so]
            workloads: {cpu: {main: org.envmatrix.image.OnTheCpu, args: [VectorAdd, MatMul, Conv]}}
        """);
    Path file = user.matrix("matrix: {cuda: 12.6, ort: " + VERSION + ", workload: cpu}");
    var packages = new Packages(TestImages.cache(), System.getenv(), false);
    try (CellSource source =
            new InputFile(file, all -> all).open(Locking.ADD, packages, Events.NONE);
        var engine = EmbeddedEngine.open(source.bubblewrap())) {
      Build build = source.builds(true, null).values().iterator().next().get();
      List<Layer> layers = new ArrayList<>(build.image().layers());
      Layer jars = layers.get(layers.size() - 1);
      List<Layer> withTest = TestImages.withClasses(OnTheCpu.class).layers();
      layers.add(withTest.get(withTest.size() - 1));
      List<String> command =
          build.program().command().stream()
              .map(word -> word.endsWith(".jar") ? word + ":/cell/test" : word)
              .toList();

      String output =
          engine
              .run(
                  new Image(layers),
                  new Launch(command, build.program().environment(), Limits.DEFAULT, null))
              .output();

      assertThat(output.lines().filter(line -> line.endsWith("checked cpu"))).as(output).hasSize(3);
      assertThat(output.lines().filter(line -> line.contains("trouble The model ran on [CPU")))
          .hasSize(3);
      try (var jar = new ZipFile(jars.root().resolve(jars.files().get(0).path()).toFile())) {
        assertThat(jar.stream())
            .allMatch(entry -> entry.getMethod() == ZipEntry.STORED)
            .noneMatch(entry -> entry.getName().endsWith(".dll"));
      }
    }
  }

  @Test
  void aCellWithoutTheToolkitFailsAtLoad() throws IOException {
    var user = new Workspace(folder);
    user.write(
        "images/mine.yaml", "libraries: {cudnn: {}, cublas: {}, cufft: {}, curand: {}, cupti: {}}");
    user.run(
        user.matrix("matrix: {cuda: 12.6, onnxruntime: " + VERSION + "}"), "--engine=embedded");

    assertThat(user.verdict().status()).isEqualTo(Status.FAIL);
    assertThat(user.verdict().evidence()).contains("libcublas.so.11", "libcudart.so.11.0");
  }
}
