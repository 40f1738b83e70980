package org.envmatrix.verdict;

import java.util.Locale;
import org.envmatrix.Word;

/** Something with a value that users may state, and that answers list. */
public enum Fact implements Word {
  OS,
  BITS,
  BINDING,
  BINDING_VERSION,
  CUDA,
  CUDNN,
  DRIVER,
  GPU,
  GLIBC,
  JAVA;

  /** As users read and write it: {@code bindingVersion}. */
  public String key() {
    return this == BINDING_VERSION ? "bindingVersion" : name().toLowerCase(Locale.ROOT);
  }
}
