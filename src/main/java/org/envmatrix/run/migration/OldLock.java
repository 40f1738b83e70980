package org.envmatrix.run.migration;

import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.envmatrix.packages.lock.Lock;
import org.envmatrix.packages.lock.Request;
import org.envmatrix.run.Events;

/**
 * A lock of release 0.1.0 that may not change. That release inferred no libraries, so the lock may
 * lack their packages. Its cells then go without, as they did, and the run is not refused.
 */
public final class OldLock {
  private final Lock lock;
  private final Events events;
  private final Set<String> withheld = ConcurrentHashMap.newKeySet();

  public OldLock(Lock lock, Events events) {
    this.lock = lock;
    this.events = events;
  }

  /** Such a lock is known by recording no jar's natives. */
  public static boolean is(Lock lock) {
    return !lock.pins().isEmpty() && lock.pins().stream().allMatch(pin -> pin.natives() == null);
  }

  /** Whether it lacks one of a library's packages, which is said once for each library. */
  public boolean withholds(String library, List<Request> packages) {
    boolean lacking = packages.stream().anyMatch(request -> lock.find(request).isEmpty());
    if (lacking && withheld.add(library)) {
      events.note(
          "%s is from an earlier envmatrix and does not pin %s, which some cells may use. They go without. `envmatrix lock` adds it."
              .formatted(lock.file(), library));
    }
    return lacking;
  }
}
