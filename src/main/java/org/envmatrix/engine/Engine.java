package org.envmatrix.engine;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.envmatrix.image.oci.Image;

/**
 * Runs containers, from many threads at once.
 *
 * <p>A container has no network, a read-only root, a private and bounded {@code /tmp} that allows
 * execution and is the working folder, a private {@link org.envmatrix.image.plan.LogFolder}, only
 * the launch's environment, and no capabilities. Its host name is localhost, which Java resolves
 * without a name server. It dies with this process, and nothing is left of it when {@link #run}
 * returns or throws.
 */
public interface Engine extends AutoCloseable {
  /** The user and the group that a cell runs as, where an engine can choose them. */
  int NOBODY = 65534;

  String name();

  /** One phrase for each limit that this engine cannot enforce on this host. */
  List<String> unenforcedLimits();

  /** The memory of the machine that runs the cells. Empty if that machine is not known. */
  default OptionalLong memoryBytes() {
    return OptionalLong.empty();
  }

  /** How many cells it takes to keep the cores of that machine busy. */
  default int cellsAtOnce() {
    return Runtime.getRuntime().availableProcessors();
  }

  /** Starts no container. */
  GpuAccess gpuAccess() throws EngineException, InterruptedException;

  /**
   * Whatever the command does is an observation. A container that could not be made, started or
   * watched to its end is an exception, so that our trouble is never taken for the cell's.
   */
  Observation run(Image image, Launch launch) throws EngineException, InterruptedException;

  /** Empty if this engine runs assembled images only. */
  default Optional<BaseImageStore> bases() {
    return Optional.empty();
  }

  @Override
  void close();
}
