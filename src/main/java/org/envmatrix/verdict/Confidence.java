package org.envmatrix.verdict;

import org.envmatrix.Word;

/** How sure a cause is. */
public enum Confidence implements Word {
  /** The message and the known facts leave no other cause. */
  PROVEN,
  /** It fits best, and the questions would decide. */
  LIKELY,
  /** Nothing supports more than a hunch. */
  GUESS
}
