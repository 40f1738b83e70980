package org.envmatrix.project.build;

import java.nio.file.Path;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An entry of a module's class path.
 *
 * @param file a jar, or the classes of another module; null if nobody wanted it fetched
 */
public record Dependency(
    String group,
    String artifact,
    String classifier,
    String version,
    boolean testOnly,
    @Nullable Path file) {

  private static final Pattern OTHER_PLATFORM =
      Pattern.compile(
          "(^|[-_.])(windows|win(32|64)?|macosx?|mac|osx|darwin|android|ios|solaris|freebsd"
              + "|arm(hf|32|64|v\\d\\w*)?|aarch_?64|ppc\\w*|riscv64|s390x|i[3-6]86|x86(?![-_]64))"
              + "($|[-_.])");

  /** Natives that no cell can load. A "-platform" artifact brings gigabytes of them. */
  public boolean forOtherPlatform() {
    return OTHER_PLATFORM.matcher(classifier).find();
  }

  /** Tells it from the other entries of a class path, which has one version of each. */
  public String key() {
    return group + ":" + artifact + (classifier.isEmpty() ? "" : ":" + classifier);
  }
}
