package org.envmatrix.run.source;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.envmatrix.InputException;
import org.envmatrix.IoFailures;
import org.envmatrix.engine.BaseImageStore;
import org.envmatrix.engine.EngineException;
import org.envmatrix.engine.docker.DockerEngine;
import org.envmatrix.image.oci.ImagePattern;
import org.envmatrix.packages.lock.Lock;
import org.envmatrix.run.Events;
import org.envmatrix.verdict.Verdict;
import org.jspecify.annotations.Nullable;

/** Writes new pins to the lock, or refuses them, as the way of locking says. */
record LockKeeper(Lock lock, Locking locking, Path matrixFile, BaseImages bases, Events events) {
  /**
   * After the packages have been looked up.
   *
   * @param unplanned why the needs of some cell are not known. No pin then counts as unused.
   */
  void save(Pinning pinning, @Nullable Verdict unplanned) throws IOException, InterruptedException {
    if (locking == Locking.FROZEN) {
      Optional<String> missing = lock.anyUnsaved().or(pinning::anyUnanswered);
      if (missing.isPresent()) {
        throw unpinned(missing.get());
      }
    }
    boolean whole = locking == Locking.TIDY || locking == Locking.UPDATE;
    if (whole) {
      Verdict unknown = pinning.trouble().orElse(null);
      if (unknown != null) {
        throw new IOException(unknown.evidence() + "\n" + lock.file() + " is unchanged.");
      }
      if (unplanned == null) {
        lock.dropUnused();
      } else {
        events.note(
            "What some cells need is not known, so the lock may lack it: %s %s Then lock again."
                .formatted(unplanned.evidence(), unplanned.remedy()));
      }
      pinImagesOrFail(pinning.packages().env());
    }
    try {
      if (lock.save()) {
        events.note("Wrote %s, which pins %d packages.".formatted(lock.file(), lock.pins().size()));
      } else if (whole && unplanned == null) {
        events.note(lock.file() + " is complete.");
      }
    } catch (IOException e) {
      if (whole) {
        throw e;
      }
      events.note("%s could not be written: %s".formatted(lock.file(), IoFailures.describe(e)));
    }
  }

  private InputException unpinned(String what) {
    return new InputException(
        "--locked is set, but %s does not pin %s. The matrix or a workload's dependencies have changed. Add it with `envmatrix lock %s`."
            .formatted(lock.file(), what, matrixFile));
  }

  private void pinImagesOrFail(Map<String, String> env) throws IOException, InterruptedException {
    lock.keepOnlyImages(bases.images().stream().map(ImagePattern::toString).toList());
    if (bases.unpinned().isEmpty()) {
      return;
    }
    try (var docker = DockerEngine.open(env)) {
      Optional<EngineException> trouble = bases.pin(docker.bases().orElseThrow());
      if (trouble.isPresent()) {
        throw trouble.get();
      }
    } catch (EngineException e) {
      throw new IOException(
          "Registry images are pinned through Docker. %s%n%s is unchanged."
              .formatted(e.getMessage(), lock.file()),
          e);
    }
  }

  /** An image that the registry lacks has no place in a lock, so --locked does not miss it. */
  void pinImages(BaseImageStore engine) throws InterruptedException {
    List<ImagePattern> added = new ArrayList<>(bases.unpinned());
    bases.pin(engine);
    added.removeAll(bases.unpinned());
    if (locking == Locking.FROZEN && !added.isEmpty()) {
      throw unpinned(added.get(0).toString());
    }
    try {
      if (!added.isEmpty() && lock.save()) {
        events.note(
            "Pinned %s in %s."
                .formatted(
                    added.size() == 1 ? added.get(0) : added.size() + " images", lock.file()));
      }
    } catch (IOException e) {
      events.note("%s could not be written: %s".formatted(lock.file(), IoFailures.describe(e)));
    }
  }
}
