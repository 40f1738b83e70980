package org.envmatrix.engine.docker;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.UUID;
import org.envmatrix.engine.EngineException;
import org.envmatrix.engine.docker.ContainerConfig.User;
import org.jspecify.annotations.Nullable;

/** The controller's machine, which need not be the daemon's. */
final class ThisMachine {
  private ThisMachine() {}

  /** A socket alone does not tell: it may be forwarded, or lead into a VM or out of a container. */
  static boolean runs(Daemon daemon) {
    try {
      String name = Files.readString(Path.of("/proc/sys/kernel/hostname")).strip();
      JsonNode info = daemon.info.system();
      return daemon.address.socket() != null
          && info.path("Name").asText().equals(name)
          && info.path("KernelVersion").asText().equals(System.getProperty("os.version"));
    } catch (IOException notLinux) {
      return false;
    }
  }

  /** The user as which a container writes into a folder, so that its files are our user's. */
  static User owner(Path mounted, Daemon daemon) throws EngineException {
    JsonNode info = daemon.info.system();
    boolean desktop = info.path("OperatingSystem").asText().equals("Docker Desktop");
    if (!desktop && !runs(daemon)) {
      // It would mount whatever has that path on its own machine.
      throw new EngineException(
          "The daemon runs on another machine, where it cannot see " + mounted + ".",
          "Use a daemon on this machine or --engine embedded, or leave --mount out.");
    }
    // The root of a rootless daemon, or of Docker Desktop, is the user outside.
    if (desktop || info.path("SecurityOptions").toString().contains("rootless")) {
      return new User(0, 0);
    }
    try {
      Map<String, Object> ids = Files.readAttributes(Path.of("/proc/self"), "unix:uid,gid");
      return new User((int) requireNonNull(ids.get("uid")), (int) requireNonNull(ids.get("gid")));
    } catch (IOException e) {
      throw new EngineException("This user's id cannot be read from /proc.", "Mount /proc.", e);
    }
  }

  static @Nullable String gpuSign() {
    String[] nodes = new File("/dev").list((folder, name) -> name.matches("nvidia\\d+"));
    if (nodes != null && nodes.length > 0) {
      Arrays.sort(nodes);
      return "/dev/" + nodes[0] + " exists";
    }
    // The nodes appear only when something first uses the driver.
    String[] gpus = new File("/proc/driver/nvidia/gpus").list();
    if (gpus != null && gpus.length > 0) {
      return "/proc/driver/nvidia/gpus lists a GPU";
    }
    return new File("/usr/lib/wsl/lib/libcuda.so.1").exists() ? "WSL has NVIDIA's driver" : null;
  }

  /** The same text for exactly those controllers that can see each other's process ids. */
  static String processSpace() {
    try {
      return Files.readString(Path.of("/proc/sys/kernel/random/boot_id")).strip()
          + Files.readSymbolicLink(Path.of("/proc/self/ns/pid"))
          + Files.getAttribute(Path.of("/proc/self"), "unix:uid");
    } catch (IOException notLinux) {
      return UUID.randomUUID().toString();
    }
  }
}
