package org.envmatrix.engine.embedded;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.envmatrix.engine.EngineException;

/** Why a host cannot start a sandbox, and what to do about it. */
final class SandboxRemedies {
  private static final String OR_DOCKER = "Or install Docker or Podman and use --engine docker.";

  private SandboxRemedies() {}

  static void checkPlatform(String os, String arch) throws EngineException {
    if (!os.equals("Linux") || !(arch.equals("amd64") || arch.equals("x86_64"))) {
      throw new EngineException(
          "The embedded engine needs Linux on x86-64, and this is " + os + " on " + arch + ".",
          (os.startsWith("Windows") ? "Run envmatrix in WSL 2" : "Run envmatrix on such a machine")
              + ", or point DOCKER_HOST at an x86-64 Docker daemon and use --engine docker.");
    }
  }

  static EngineException explain(Path root, Path bwrap, String complaint) {
    return new EngineException(
        Sandbox.NOT_STARTED + complaint, remedy(root, bwrap, complaint) + "\n" + OR_DOCKER);
  }

  private static String remedy(Path root, Path bwrap, String complaint) {
    if (!complaint.contains("bwrap: ") || complaint.contains("Unknown option")) {
      return "Install bubblewrap 0.8 or later: " + bwrap + " does not work as one.";
    }
    if (Stream.of(".dockerenv", "run/.containerenv", "run/secrets/kubernetes.io")
        .anyMatch(marker -> Files.exists(root.resolve(marker)))) {
      return """
          envmatrix runs in a container that forbids sandboxes. Run it on the host, or start the \
          container with:
            --security-opt seccomp=unconfined --security-opt apparmor=unconfined \
          --security-opt systempaths=unconfined
          and as a user other than root (in Kubernetes: securityContext.privileged: true).""";
    }
    if (sysctl(root, "user.max_user_namespaces").equals("0")) {
      return allow("user.max_user_namespaces=15000");
    }
    if (sysctl(root, "kernel.unprivileged_userns_clone").equals("0")) {
      return allow("kernel.unprivileged_userns_clone=1");
    }
    if (sysctl(root, "kernel.apparmor_restrict_unprivileged_userns").equals("1")) {
      return """
          AppArmor restricts user namespaces here. Allow them for bubblewrap alone:
            echo 'abi <abi/4.0>, profile envmatrix-bwrap "%s" flags=(unconfined) { userns, }' \
          | sudo tee /etc/apparmor.d/envmatrix-bwrap
            sudo apparmor_parser -r /etc/apparmor.d/envmatrix-bwrap
          or for every program, until the next boot:
            sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0"""
          .formatted(bwrap);
    }
    return "Run envmatrix where `unshare --user --map-root-user --net --pid --fork --mount-proc"
        + " true` works: outside any container, chroot or service that restricts namespaces.";
  }

  private static String allow(String setting) {
    return "User namespaces are switched off here. Allow them with:\n  sudo sysctl -w " + setting;
  }

  private static String sysctl(Path root, String name) {
    return HostFiles.text(root.resolve("proc/sys").resolve(name.replace('.', '/')));
  }
}
