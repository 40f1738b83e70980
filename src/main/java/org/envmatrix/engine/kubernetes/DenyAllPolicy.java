package org.envmatrix.engine.kubernetes;

import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicy;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicyBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.util.Map;
import org.envmatrix.engine.EngineException;

/** The NetworkPolicy over every cell in the namespace. It stays, since other runs rely on it. */
final class DenyAllPolicy {
  static final String NAME = "envmatrix-cells";
  static final Map<String, String> SELECTED = Map.of("app.kubernetes.io/managed-by", "envmatrix");

  private DenyAllPolicy() {}

  static void ensure(ApiServer api) throws EngineException, InterruptedException {
    NetworkPolicy wanted =
        new NetworkPolicyBuilder()
            .withNewMetadata()
            .withName(NAME)
            .endMetadata()
            .withNewSpec()
            .withNewPodSelector()
            .withMatchLabels(SELECTED)
            .endPodSelector()
            .withPolicyTypes("Ingress", "Egress")
            .endSpec()
            .build();
    NetworkPolicy found =
        api.ask("provide the NetworkPolicy " + NAME, client -> findOrCreate(client, wanted));
    if (!found.getSpec().equals(wanted.getSpec())) {
      throw new EngineException(
          "The NetworkPolicy %s in the namespace %s has been changed, and may let cells out."
              .formatted(NAME, api.namespace()),
          "Replace it with the one in deploy/kubernetes.yaml.");
    }
  }

  private static NetworkPolicy findOrCreate(KubernetesClient client, NetworkPolicy wanted) {
    var policy = client.resources(NetworkPolicy.class).resource(wanted);
    NetworkPolicy found = policy.get();
    // Another shard may be quicker to create it.
    return found == null ? policy.createOr(exists -> policy.require()) : found;
  }
}
