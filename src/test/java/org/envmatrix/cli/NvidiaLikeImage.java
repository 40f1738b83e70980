package org.envmatrix.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.envmatrix.TestImages;
import org.envmatrix.image.oci.Image;
import org.envmatrix.packages.Packages;
import org.envmatrix.run.Events;
import org.envmatrix.run.source.Locking;
import org.envmatrix.run.source.MatrixDefinition;
import org.envmatrix.run.source.Pinning;
import org.envmatrix.run.source.RecipeSource;
import org.envmatrix.storage.Cache;

/**
 * An image laid out as NVIDIA's are, made of this machine's glibc and the real NVRTC of CUDA 12.6.
 */
final class NvidiaLikeImage {
  /** Takes a folder of NVRTC and a driver library, and fills the working folder. */
  private static final String LAYOUT =
      """
      set -e
      system=usr/lib/x86_64-linux-gnu cuda=usr/local/cuda-12.6
      mkdir -p $system usr/lib64 usr/bin etc/ld.so.conf.d $cuda/targets/x86_64-linux/lib $cuda/compat
      ln -s usr/bin bin; ln -s usr/lib lib; ln -s usr/lib64 lib64
      for name in c.so.6 m.so.6 dl.so.2 pthread.so.0 rt.so.1 z.so.1 stdc++.so.6 gcc_s.so.1 tinfo.so.6; do
        cp -L /$system/lib$name $system
      done
      cp -L /lib64/ld-linux-x86-64.so.2 usr/lib64; cp /bin/bash /bin/rm usr/bin
      cp -P "$1"/libnvrtc* $cuda/targets/x86_64-linux/lib
      ln -s targets/x86_64-linux/lib $cuda/lib64; ln -s cuda-12.6 usr/local/cuda
      cp "$2" $cuda/compat/libcuda.so.560.35.05; ln -s libcuda.so.560.35.05 $cuda/compat/libcuda.so.1
      echo 'root:x:0:0::/root:/bin/bash' >etc/passwd
      chmod -R a+rX .
      tar -cf ../image.tar .
      """;

  private NvidiaLikeImage() {}

  /** Leaves it in the registry alone, under each of these names. */
  static void push(Path folder, String... names) throws Exception {
    Path root = Files.createDirectories(folder.resolve("root"));
    Image cell = assembledCell(folder);
    String nvrtc = find(cell, "cell/cuda/nvrtc");
    String driver = find(cell, "cell/stub") + "/libcuda.so";
    var layOut = new ProcessBuilder("bash", "-c", LAYOUT, "", nvrtc, driver);
    assertThat(layOut.directory(root.toFile()).inheritIO().start().waitFor()).isZero();
    DockerCli.run(
        "import",
        "--change=ENV PATH=/usr/bin LD_LIBRARY_PATH=/usr/local/nvidia/lib64:/usr/local/cuda/lib64",
        "--change=ENV CUDA_VERSION=12.6.3 NVIDIA_VISIBLE_DEVICES=all NVIDIA_REQUIRE_CUDA=cuda>=12.6",
        "--change=ENTRYPOINT [\"/opt/nvidia/nvidia_entrypoint.sh\"]",
        "--change=CMD [\"/bin/bash\"]",
        folder.resolve("image.tar"),
        names[0]);
    for (String name : names) {
      DockerCli.run("tag", names[0], name);
      DockerCli.run("push", name);
    }
    DockerCli.run(Stream.concat(Stream.of("rmi"), Stream.of(names)).toArray());
  }

  private static Image assembledCell(Path folder) throws Exception {
    MatrixDefinition project =
        MatrixDefinition.read(new Workspace(folder).matrix("matrix: {cuda: 12.6, jcuda: 12.6.0}"));
    Cache cache = TestImages.cache();
    var packages = new Packages(cache, System.getenv(), false);
    try (var source =
        RecipeSource.open(
            project,
            project.file().matrix(),
            Pinning.beside(project.file().path(), Locking.ADD, packages, Events.NONE))) {
      return source.builds(true, null).values().iterator().next().get().image();
    }
  }

  private static String find(Image image, String folder) {
    return image.layers().stream()
        .filter(layer -> layer.folder().equals(folder))
        .map(layer -> layer.root().resolve(folder).toString())
        .findFirst()
        .orElseThrow();
  }
}
