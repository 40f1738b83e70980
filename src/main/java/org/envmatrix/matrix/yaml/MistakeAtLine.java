package org.envmatrix.matrix.yaml;

import java.nio.file.Path;
import org.envmatrix.InputException;

/** Bad input whose message already begins with its file and line. */
public final class MistakeAtLine extends InputException {
  private static final long serialVersionUID = 1L;

  MistakeAtLine(Path file, int line, String problem) {
    super(file + ":" + line + ": " + problem);
  }
}
