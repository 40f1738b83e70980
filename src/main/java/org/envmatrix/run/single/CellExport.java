package org.envmatrix.run.single;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.envmatrix.InputException;
import org.envmatrix.ShellWords;
import org.envmatrix.engine.Engine;
import org.envmatrix.image.assembly.Build;
import org.envmatrix.image.layer.FilesPlan;
import org.envmatrix.image.oci.Image;
import org.envmatrix.image.oci.ImageArchive;
import org.envmatrix.image.plan.Program;
import org.envmatrix.matrix.Cell;
import org.envmatrix.run.ErrorVerdicts;
import org.envmatrix.run.source.CellSource;
import org.envmatrix.run.source.ShellLayers;
import org.envmatrix.storage.AtomicFile;

/** Writes the one cell of a source as an image that runs by itself, with a GPU or without. */
public final class CellExport {
  /** The stub would hide a real driver, so it goes on the path only where no GPU is. */
  private static final String START =
      """
      if [ ! -e /dev/nvidiactl ] && [ ! -e /dev/dxg ]; then
        echo "No GPU reaches this container. NVIDIA's stub driver stands in, so a cell that works" \\
          "ends at 'cuInit 34'. For a whole run, give --gpus all." >&2
        export %s
      fi
      exec "$@"
      """;

  private CellExport() {}

  /** Returns the image's name. */
  public static String write(CellSource source, ShellLayers shellLayers, Path file)
      throws IOException, InterruptedException {
    Cell cell = source.matrix().cells().get(0);
    if (source.needsDocker()) {
      throw new InputException(
          ("export cannot write a cell on the base %s, which exists only in a Docker daemon. Export"
                  + " it on an assembled base such as glibc-2.34.")
              .formatted(cell.base()));
    }
    Build withStub =
        ErrorVerdicts.await(Objects.requireNonNull(source.builds(true, null).get(cell)));
    Program withGpu =
        ErrorVerdicts.await(Objects.requireNonNull(source.builds(false, null).get(cell))).program();
    Image image =
        shellLayers.onTopOf(
            withStub.image().layers(), new FilesPlan(Map.of("/tmp/.keep", new byte[0])));

    String name = "localhost/envmatrix:" + cell.id().replaceAll("[^\\w.-]", "_");
    String tagged = name.substring(0, Math.min(name.length(), 128));
    Map<String, Object> defaults = defaults(withGpu, withStub.program());
    AtomicFile.write(file, out -> ImageArchive.write(image, tagged, defaults, 0, out));
    return tagged;
  }

  private static Map<String, Object> defaults(Program withGpu, Program withStub) {
    Map<String, String> env = new TreeMap<>(withGpu.environment());
    env.merge("PATH", "/cell/java/bin:" + ShellLayers.BIN, (own, ours) -> own + ":" + ours);
    env.put("TERMINFO", "/cell/terminfo");
    env.put("NVIDIA_VISIBLE_DEVICES", withGpu.jvm().withoutGpu() ? "void" : "all");
    env.put("NVIDIA_DRIVER_CAPABILITIES", "compute,utility");
    String stubPath = withStub.environment().getOrDefault("LD_LIBRARY_PATH", "");
    String start =
        withGpu.jvm().withoutGpu()
            ? "exec \"$@\""
            : START.formatted(ShellWords.quote("LD_LIBRARY_PATH=" + stubPath));
    return Map.of(
        "Entrypoint", List.of(ShellLayers.BIN + "/bash", "-c", start, "cell"),
        "Cmd", withGpu.command(),
        "Env", env.entrySet().stream().map(e -> e.getKey() + "=" + e.getValue()).toList(),
        "User", Engine.NOBODY + ":" + Engine.NOBODY,
        "WorkingDir", "/tmp");
  }
}
