package org.envmatrix.engine.kubernetes;

import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import org.envmatrix.engine.EngineException;
import org.envmatrix.engine.kubernetes.PodState.Reason;
import org.jspecify.annotations.Nullable;

/**
 * Waits for the pods of one pool to start, while Kubernetes retries scheduling and pulling. Cells
 * may queue behind each other for any time, so patience runs out only while none of them runs.
 */
final class PodStartWaiter {
  private static final int HOPELESS = 3;
  private static final Duration WORTH_A_NOTE = Duration.ofSeconds(15);
  private static final Reason UNSTATED =
      new Reason(null, "The cluster names no obstacle; it may be pulling the image.");

  private final String pool;
  private final Duration patience;
  private final Consumer<String> notes;
  private final Stopwatch idle = new Stopwatch();
  private final Stopwatch sinceRefusal = new Stopwatch();
  private int refusalsInARow;
  private @Nullable EngineException refusal;

  PodStartWaiter(String pool, Duration patience, Consumer<String> notes) {
    this.pool = pool;
    this.patience = patience;
    this.notes = notes;
  }

  /** Spares the rest of a large matrix the same wait, one cell after another. */
  synchronized void checkHope() throws EngineException {
    if (refusal != null && refusalsInARow >= HOPELESS && !sinceRefusal.past(patience)) {
      throw new EngineException(refusal.trouble(), refusal.remedy());
    }
  }

  synchronized void aCellRuns() {
    idle.restart();
    refusalsInARow = 0;
  }

  /** Returns the first state in which the pod has started, or will not. */
  PodState await(LeasedJob job) throws EngineException, Disruption, InterruptedException {
    var waited = new Stopwatch();
    var obstructed = new Stopwatch();
    Reason cause = UNSTATED;
    boolean noted = false;
    while (true) {
      Optional<PodState> pod = job.next();
      if (pod.filter(PodStartWaiter::settled).isPresent()) {
        return pod.get();
      } else if (!job.keepAlive()) {
        throw new Disruption(new Reason(null, "the Job was deleted, or expired"));
      }
      Optional<Reason> obstacle = pod.flatMap(PodState::obstacle);
      if (obstacle.isEmpty()) {
        obstructed.restart();
      } else if (!"ErrImagePull".equals(cause.code())) {
        cause = obstacle.get(); // The back-off that follows may not repeat the registry's answer.
      }
      if (obstacle.isPresent() && obstructed.past(patience.dividedBy(5))) {
        throw refuse(
            cause, "Check that the nodes can pull from --registry, and the pool's pull secrets.");
      } else if (waited.past(patience) && idle.past(patience)) {
        throw refuse(
            reason(job, pod),
            "Check the pool's node selector, tolerations, runtime class and gpuResource, and the quota.");
      } else if (!noted && waited.past(WORTH_A_NOTE) && idle.past(WORTH_A_NOTE)) {
        noted = true;
        notes.accept("Cells wait for the pool %s. %s".formatted(pool, reason(job, pod)));
      }
    }
  }

  private static boolean settled(PodState pod) {
    return pod.running()
        || pod.end().isPresent()
        || pod.startFailure().isPresent()
        || pod.disruption().isPresent();
  }

  private static Reason reason(LeasedJob job, Optional<PodState> pod)
      throws EngineException, InterruptedException {
    Optional<Reason> stated = pod.flatMap(state -> state.unscheduled().or(state::obstacle));
    return stated.isPresent() ? stated.get() : job.warning().orElse(UNSTATED);
  }

  private synchronized EngineException refuse(Reason reason, String remedy) {
    refusalsInARow++;
    sinceRefusal.restart();
    refusal =
        new EngineException("No pod started in the pool %s. %s".formatted(pool, reason), remedy);
    return refusal;
  }
}
