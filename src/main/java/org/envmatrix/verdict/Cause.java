package org.envmatrix.verdict;

import org.envmatrix.Word;

/** Why something does not work. One set serves cell logs, pasted reports and machines. */
public enum Cause implements Word {
  LIBRARY_NOT_ON_PATH,
  LIBRARY_MISSING,
  LIBRARY_VERSION_MISMATCH,
  SYMBOL_MISSING,
  NATIVES_MISSING,
  BINDING_VERSION_CONFLICT,
  BITNESS_MISMATCH,
  DRIVER_MISSING,
  DRIVER_TOO_OLD,
  DRIVER_LIBRARY_MISMATCH,
  NO_DEVICE,
  ARCH_MISMATCH,
  PTX_TOO_NEW,
  GLIBC_TOO_OLD,
  JAVA_TOO_OLD,
  API_CHANGED,
  WRONG_RESULT,
  CRASH,
  TIMEOUT,
  OUT_OF_MEMORY,
  NOT_ENVIRONMENT,
  UNKNOWN;

  /** Whether it tells why a native or a class did not load. */
  public boolean stopsLoading() {
    return switch (this) {
      case SYMBOL_MISSING,
          NATIVES_MISSING,
          BINDING_VERSION_CONFLICT,
          BITNESS_MISMATCH,
          DRIVER_MISSING,
          GLIBC_TOO_OLD,
          JAVA_TOO_OLD ->
          true;
      default -> isOfALibrary();
    };
  }

  /** Whether it is one of the three for which a loader prints the same line. */
  public boolean isOfALibrary() {
    return this == LIBRARY_NOT_ON_PATH
        || this == LIBRARY_MISSING
        || this == LIBRARY_VERSION_MISMATCH;
  }

  /** Whether the same cell on the same host is sure to fail this way again. */
  boolean repeatable() {
    return switch (this) {
      case WRONG_RESULT, CRASH, TIMEOUT, OUT_OF_MEMORY, NOT_ENVIRONMENT, UNKNOWN -> false;
      default -> true;
    };
  }
}
