package org.envmatrix.image.plan;

import org.envmatrix.Word;

/**
 * A way to break a cell on purpose. Each changes what the cell is made of, so that the real loader,
 * binding or driver produces the error.
 */
public enum Fault implements Word {
  NONE,
  LIBRARY_NOT_ON_PATH,
  LIBRARY_MISSING,
  NATIVES_MISSING,
  BINDING_VERSION_CONFLICT,
  BITNESS_MISMATCH,
  DRIVER_MISSING,
  NO_DEVICE,
  ARCH_MISMATCH,
  PTX_TOO_NEW;

  /** Whether the error shows only on a real GPU. Elsewhere the cell stops before it. */
  public boolean needsGpu() {
    return this == ARCH_MISMATCH || this == PTX_TOO_NEW;
  }

  /** Whether it breaks the toolkit's libraries, and so needs a workload that uses some. */
  public boolean ofToolkit() {
    return this == LIBRARY_NOT_ON_PATH || this == LIBRARY_MISSING || this == BITNESS_MISMATCH;
  }
}
