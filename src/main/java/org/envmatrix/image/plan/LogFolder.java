package org.envmatrix.image.plan;

/**
 * The folder in memory that every engine gives a cell for the logs that the harness reads. A
 * program may fill or empty /tmp, and NVIDIA's device plugin gives all pods on MPS one /dev/shm.
 */
public final class LogFolder {
  public static final String PATH = "/cell/logs";

  /** TensorFlow binds its functions as it loads, which logs 150 MB at one go. */
  public static final long BYTES = 512L << 20;

  private LogFolder() {}
}
