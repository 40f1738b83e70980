package org.envmatrix.engine.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.envmatrix.engine.Launch;
import org.envmatrix.image.layer.Layer;
import org.envmatrix.image.oci.Image;
import org.envmatrix.image.plan.LogFolder;
import org.jspecify.annotations.Nullable;

/** The bubblewrap arguments that make one cell. */
final class BubblewrapArguments {
  private static final long SHARED_MEMORY_BYTES = 64L << 20;

  final List<String> words = new ArrayList<>();

  /**
   * The options that set the cell's variables, which bubblewrap reads from descriptor 4. Every user
   * of the host can read a command line.
   */
  private final List<String> variables = new ArrayList<>();

  private BubblewrapArguments() {}

  static BubblewrapArguments of(
      Isolation isolation,
      Image image,
      Launch launch,
      @Nullable GpuFiles gpu,
      boolean ownTerminal) {
    var arguments = new BubblewrapArguments();
    arguments.isolate(isolation);
    if (!ownTerminal) {
      arguments.add("--new-session");
    }
    arguments.mountSystem(launch.limits().tmpBytes());
    arguments.mountLayers(image);
    Map<String, String> env = new TreeMap<>(launch.env());
    if (gpu != null) {
      arguments.mountGpu(gpu);
      env.merge("LD_LIBRARY_PATH", DriverLibraries.FOLDER, (a, b) -> a.isEmpty() ? b : a + ":" + b);
    }
    if (launch.mount() != null) {
      arguments.bind("--bind", launch.mount(), Launch.MOUNT_POINT);
    }
    arguments.add("--remount-ro", "/dev", "--remount-ro", "/", "--clearenv");
    arguments.add("--chdir", launch.mount() == null ? "/tmp" : Launch.MOUNT_POINT);
    env.forEach((name, value) -> arguments.variables.addAll(List.of("--setenv", name, value)));
    arguments.add("--args", "4", "--");
    arguments.words.addAll(launch.command());
    return arguments;
  }

  /** What descriptor 4 has to give. */
  byte[] variables() throws IOException {
    if (Stream.concat(words.stream(), variables.stream()).anyMatch(word -> word.contains("\0"))) {
      throw new IOException("an argument or a variable holds a NUL character");
    }
    return variables.stream().map(word -> word + "\0").collect(joining()).getBytes(UTF_8);
  }

  private void isolate(Isolation isolation) {
    if (isolation == Isolation.NESTING_FORBIDDEN) {
      add("--unshare-user", "--disable-userns");
    }
    add("--unshare-pid", "--unshare-net", "--unshare-ipc", "--unshare-uts", "--unshare-cgroup-try");
    add("--hostname", "localhost", "--cap-drop", "ALL", "--die-with-parent");
  }

  private void mountSystem(long tmpBytes) {
    add("--proc", "/proc");
    // Root may write these with no capability. The rest stays writable: libcuda names its threads.
    for (String settings : List.of("/proc/sys", "/proc/sysrq-trigger", "/proc/driver")) {
      add("--ro-bind-try", settings, settings);
    }
    add("--dev", "/dev");
    add("--size", Long.toString(SHARED_MEMORY_BYTES), "--tmpfs", "/dev/shm");
    add("--size", Long.toString(tmpBytes), "--tmpfs", "/tmp");
    add("--size", Long.toString(LogFolder.BYTES), "--tmpfs", LogFolder.PATH);
  }

  private void mountLayers(Image image) {
    for (Layer layer : image.layers()) {
      bind("--ro-bind", layer.root().resolve(layer.folder()), "/" + layer.folder());
    }
  }

  private void mountGpu(GpuFiles gpu) {
    // libcuda reads the state of its kernel modules and the PCI, memory and NUMA layout.
    for (String facts : List.of("/sys/bus", "/sys/class", "/sys/devices", "/sys/module")) {
      add("--ro-bind-try", facts, facts);
    }
    gpu.devices().forEach((inCell, onHost) -> bind("--dev-bind", onHost, inCell));
    gpu.driver().files().forEach((inCell, onHost) -> bind("--ro-bind", onHost, inCell));
    gpu.driver().links().forEach((link, target) -> add("--symlink", target, link));
  }

  private void bind(String how, Path onHost, String inCell) {
    add(how, onHost.toAbsolutePath().toString(), inCell);
  }

  private void add(String... more) {
    words.addAll(List.of(more));
  }
}
