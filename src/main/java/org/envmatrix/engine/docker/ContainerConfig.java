package org.envmatrix.engine.docker;

import static org.envmatrix.engine.Engine.NOBODY;

import com.github.dockerjava.api.command.CreateContainerCmd;
import com.github.dockerjava.api.model.Capability;
import com.github.dockerjava.api.model.HostConfig;
import com.github.dockerjava.api.model.LogConfig;
import com.github.dockerjava.api.model.Mount;
import com.github.dockerjava.api.model.MountType;
import com.github.dockerjava.api.model.Ulimit;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.envmatrix.engine.EngineException;
import org.envmatrix.engine.Launch;
import org.envmatrix.engine.Limits;
import org.envmatrix.image.plan.LogFolder;

/** Turns a launch into the request that creates its container. */
final class ContainerConfig {

  /** What the container's standard input is for. */
  enum Input {
    /** To end the cell when its controller dies. */
    TETHER,
    PIPE,
    TERMINAL
  }

  record User(int uid, int gid) {}

  private ContainerConfig() {}

  static CreateContainerCmd of(Daemon daemon, String image, Launch launch, Input input)
      throws EngineException {
    String route = launch.gpuRoute();
    if (daemon.info.podman() && route != null && !route.equals(GpuRequest.CDI.word())) {
      throw new EngineException("Podman ignores a request for GPUs by " + route + ".", "Use CDI.");
    }
    Map<String, String> env = new TreeMap<>(launch.env());
    env.putAll(GpuRequest.environment(route));
    if (input == Input.TETHER) {
      env.put("ENVMATRIX_TETHER", "stdin");
    }
    Path mount = launch.mount();
    User user = mount == null ? new User(NOBODY, NOBODY) : ThisMachine.owner(mount, daemon);
    HostConfig host = hostConfig(launch.limits(), user, daemon.info.podman());
    GpuRequest.addTo(host, route);
    if (mount != null) {
      var bind = new Mount().withType(MountType.BIND).withSource(mount.toString());
      host.withMounts(List.of(bind.withTarget(Launch.MOUNT_POINT)))
          // Under SELinux, the only other way in would relabel the user's files.
          .withSecurityOpts(List.of("no-new-privileges", "label=disable"));
    }
    return daemon
        .client
        .createContainerCmd(image)
        .withEntrypoint(launch.command())
        .withEnv(env.entrySet().stream().map(e -> e.getKey() + "=" + e.getValue()).toList())
        .withUser(user.uid() + ":" + user.gid())
        .withWorkingDir(mount == null ? "/tmp" : Launch.MOUNT_POINT)
        .withHostName("localhost")
        // The same empty namespace as the mode "none" gives, for half the daemon's work on a cell.
        .withNetworkDisabled(true)
        // The input ends when our connection does, however this process dies.
        .withStdinOpen(true)
        .withStdInOnce(true)
        .withTty(input == Input.TERMINAL)
        .withAttachStdin(true)
        .withAttachStdout(true)
        .withAttachStderr(true)
        .withHostConfig(host);
  }

  private static HostConfig hostConfig(Limits limits, User user, boolean podman) {
    // Older runc gives a tmpfs the mode of the folder under it, so the user has to own it.
    // Podman has no option for that.
    String writable = podman ? "mode=1777" : "uid=" + user.uid() + ",gid=" + user.gid();
    return new HostConfig()
        .withAutoRemove(true)
        .withNetworkMode("none")
        .withIpcMode("private")
        .withReadonlyRootfs(true)
        .withTmpFs(
            Map.of(
                "/tmp",
                "rw,exec,nosuid,nodev," + writable + ",size=" + limits.tmpBytes(),
                LogFolder.PATH,
                "rw,noexec,nosuid,nodev," + writable + ",size=" + LogFolder.BYTES))
        .withCapDrop(Capability.ALL)
        .withSecurityOpts(List.of("no-new-privileges"))
        .withLogConfig(new LogConfig(LogConfig.LoggingType.NONE))
        .withMemory(limits.memoryBytes())
        .withMemorySwap(limits.memoryBytes())
        .withPidsLimit((long) limits.processes())
        // Given any such limit, Podman drops those of its own settings, which a host may need.
        .withUlimits(podman ? List.of() : List.of(new Ulimit("core", 0L, 0L)));
  }
}
