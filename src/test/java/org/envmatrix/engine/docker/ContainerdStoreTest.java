package org.envmatrix.engine.docker;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Map;
import java.util.Set;
import org.envmatrix.Services;
import org.envmatrix.cuda.Version;
import org.envmatrix.engine.Engine;
import org.envmatrix.engine.EngineContract;
import org.envmatrix.image.layer.Layer;
import org.envmatrix.image.oci.Image;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Docker 26 or later, with its images in containerd as Docker 29 keeps them by default. */
class ContainerdStoreTest extends EngineContract {
  @AutoClose private static DockerEngine engine;

  @BeforeAll
  static void connect() throws Exception {
    engine = DockerEngine.open(env());
  }

  private static Map<String, String> env() {
    return Map.of("DOCKER_HOST", Services.newDocker());
  }

  @Override
  protected Engine engine() {
    return engine;
  }

  @Override
  protected Set<String> ownVariables() {
    return Set.of("PATH", "HOME", "HOSTNAME", "NVIDIA_VISIBLE_DEVICES", "ENVMATRIX_TETHER");
  }

  /** NVIDIA's CDI hook before 1.18 registers the driver only in a cache that is there already. */
  @Test
  void theLoadersCacheExists() throws Exception {
    assertThat(run("read", "/etc/ld.so.cache", "/etc/ld.so.conf").output())
        .contains("ld.so.conf.d")
        .doesNotContain("NoSuchFile");
  }

  @Test
  void sharedLayersAreSentOnceAndCountedOnce(@TempDir Path root) throws Exception {
    engine.provide(image());
    try (var daemon = new Daemon(env());
        var own = new OwnImages(env())) {
      assertThat(daemon.info.containerdStore()).isTrue();
      var loader = new ImageLoader(daemon);
      for (int i = 0; i < 4; i++) {
        var layers = new ArrayList<>(image().layers());
        layers.add(RealDaemon.newLayer(root));
        assertThat(loader.load(new Image(layers))).isOne();
      }

      long all = daemon.get("/system/df?type=image", Map.of()).path("LayersSize").asLong();
      long one = image().layers().stream().mapToLong(Layer::size).sum();
      if (!new Version(daemon.info.version().path("Version").asText()).atLeast("28")) {
        // Its total counts a layer as unpacked, and leaves out the copy that it keeps as it came.
        all += one;
      }
      assertThat(own.usage().bytes()).isBetween(one, all + all / 100);
    }
  }
}
