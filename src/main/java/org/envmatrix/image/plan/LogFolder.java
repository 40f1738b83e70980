package org.envmatrix.image.plan;

/**
 * The folder in memory that every engine gives a cell for the logs that the harness reads. A
 * program may fill or empty /tmp, and NVIDIA's device plugin gives all pods on MPS one /dev/shm.
 */
public final class LogFolder {
  public static final String PATH = "/cell/logs";
  public static final long BYTES = 64L << 20;

  private LogFolder() {}
}
