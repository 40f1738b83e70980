package org.envmatrix.project.build;

import java.nio.file.Path;
import java.util.regex.Pattern;

/** Files whose content must not reach a cell's command, which ends up in bundles and images. */
public final class PrivateFiles {
  private static final Pattern USUALLY_SECRET =
      Pattern.compile("(?i)\\..*|.*(local|secret|credential|token).*");

  private PrivateFiles() {}

  public static boolean isNamedLikeOne(Path file) {
    return USUALLY_SECRET.matcher("" + file.getFileName()).matches();
  }
}
