package org.envmatrix.engine.kubernetes;

/** The cluster took a cell away before it had a result, so it may be run again. */
final class Disruption extends Exception {
  private static final long serialVersionUID = 1L;

  Disruption(PodState.Reason reason) {
    super(reason.toString());
  }
}
