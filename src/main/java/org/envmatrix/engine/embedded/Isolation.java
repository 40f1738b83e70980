package org.envmatrix.engine.embedded;

/** How far a sandbox is shut off. */
enum Isolation {
  /** A user namespace in which no further one can be made. */
  NESTING_FORBIDDEN,

  /**
   * For hosts whose /proc/sys is read-only, and for root where there are no user namespaces:
   * bubblewrap makes one only if the caller needs it.
   */
  NESTING_ALLOWED
}
