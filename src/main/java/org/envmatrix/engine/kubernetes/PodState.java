package org.envmatrix.engine.kubernetes;

import static java.util.stream.Collectors.joining;

import io.fabric8.kubernetes.api.model.ContainerState;
import io.fabric8.kubernetes.api.model.ContainerStateTerminated;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodCondition;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A cell's pod at one moment. Only the cell's container counts, since a cluster may add others.
 *
 * @param gone the pod has been removed, and this was its last state
 */
record PodState(Pod pod, boolean gone) {
  /** Why something happens. The code is Kubernetes's, such as "ErrImagePull", if it gave one. */
  record Reason(@Nullable String code, @Nullable String message) {
    @Override
    public String toString() {
      return Stream.of(code, message).filter(Objects::nonNull).collect(joining(": "));
    }
  }

  static final Reason DELETED = new Reason(null, "the pod was deleted");
  static final Reason LOST = new Reason(null, "the node lost the container");

  private static final Set<String> ON_ITS_WAY = Set.of("ContainerCreating", "PodInitializing");

  /** With any other reason, the exit status is made up by the node. */
  private static final Set<String> RAN = Set.of("Completed", "Error", "OOMKilled");

  private static final Set<String> NEVER_RAN = Set.of("StartError", "ContainerCannotRun");

  String name() {
    return pod.getMetadata().getName();
  }

  boolean running() {
    return container().map(ContainerState::getRunning).isPresent();
  }

  /** How the command ended, if it has. */
  Optional<ContainerStateTerminated> end() {
    return terminated().filter(end -> RAN.contains(String.valueOf(end.getReason())));
  }

  Optional<Reason> startFailure() {
    return terminated()
        .filter(end -> NEVER_RAN.contains(String.valueOf(end.getReason())))
        .map(end -> new Reason(end.getReason(), end.getMessage()));
  }

  Optional<Reason> unscheduled() {
    return condition("PodScheduled", "False");
  }

  /** Why the node cannot make the container, such as a pull that fails. The node tries again. */
  Optional<Reason> obstacle() {
    return container()
        .map(ContainerState::getWaiting)
        .filter(waiting -> waiting.getReason() != null && !ON_ITS_WAY.contains(waiting.getReason()))
        .map(waiting -> new Reason(waiting.getReason(), waiting.getMessage()));
  }

  /** Why the cluster takes the pod away: eviction, preemption, a lost node, or someone's wish. */
  Optional<Reason> disruption() {
    var status = pod.getStatus();
    String message = status.getMessage();
    boolean deleted = gone || pod.getMetadata().getDeletionTimestamp() != null;
    boolean lost =
        end().isEmpty() && startFailure().isEmpty() && "Failed".equals(status.getPhase());
    return condition("DisruptionTarget", "True")
        .or(() -> Optional.ofNullable(status.getReason()).map(code -> new Reason(code, message)))
        .or(() -> deleted ? Optional.of(DELETED) : Optional.empty())
        .or(() -> lost ? Optional.of(LOST) : Optional.empty());
  }

  private Optional<ContainerStateTerminated> terminated() {
    return container().map(ContainerState::getTerminated);
  }

  private Optional<ContainerState> container() {
    return pod.getStatus().getContainerStatuses().stream()
        .filter(status -> status.getName().equals(JobManifest.CONTAINER))
        .findFirst()
        .map(ContainerStatus::getState);
  }

  private Optional<Reason> condition(String type, String value) {
    for (PodCondition condition : pod.getStatus().getConditions()) {
      if (condition.getType().equals(type) && condition.getStatus().equals(value)) {
        return Optional.of(new Reason(condition.getReason(), condition.getMessage()));
      }
    }
    return Optional.empty();
  }
}
