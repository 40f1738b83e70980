package org.envmatrix;

import static org.junit.jupiter.api.Assumptions.abort;

import java.util.Map;

/**
 * The real services that {@code .ci/with-services} starts. Asking for one that is not there skips
 * the calling test.
 */
public final class Services {
  private Services() {}

  /** DOCKER_HOST and KUBECONFIG for a process under test: these services, or else nothing. */
  public static Map<String, String> addresses() {
    return Map.of(
        "DOCKER_HOST",
        System.getenv().getOrDefault("ENVMATRIX_DOCKER", "unix:///nonexistent/envmatrix.sock"),
        "KUBECONFIG",
        System.getenv().getOrDefault("ENVMATRIX_KUBECONFIG", "/nonexistent/kubeconfig"));
  }

  public static String dockerHost() {
    return address("ENVMATRIX_DOCKER");
  }

  /** Docker 26 or later with the containerd image store, as a value for DOCKER_HOST. */
  public static String newDocker() {
    return address("ENVMATRIX_NEW_DOCKER");
  }

  /** Podman's API socket, as a value for DOCKER_HOST. */
  public static String podman() {
    return address("ENVMATRIX_PODMAN");
  }

  /** An image registry with plain HTTP and no login, as {@code 127.0.0.1:PORT}. */
  public static String registry() {
    return address("ENVMATRIX_REGISTRY");
  }

  /** The kubeconfig of a user who has only the rights of {@code deploy/kubernetes.yaml}. */
  public static String kubeconfig() {
    return address("ENVMATRIX_KUBECONFIG");
  }

  /** The kubeconfig of the same cluster's administrator. */
  public static String adminKubeconfig() {
    return address("ENVMATRIX_ADMIN_KUBECONFIG");
  }

  /** The folder of the running services. Where there is one, a test may start more of its own. */
  public static String folder() {
    return address("ENVMATRIX_SERVICES");
  }

  private static String address(String variable) {
    String address = System.getenv(variable);
    return address == null || address.isBlank()
        ? abort(variable + " is not set. Run the tests through .ci/with-services.")
        : address;
  }
}
