package org.envmatrix.project.build;

import java.nio.file.Path;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An entry of a module's class path.
 *
 * @param group empty, like the version, for a file that the build names by its path
 * @param via GROUP:ARTIFACT of the module's own dependency that brings it in; empty if the module
 *     declares it itself
 * @param file a jar, or a folder of another module; null if it is for another platform
 */
public record Dependency(
    String group,
    String artifact,
    String classifier,
    String version,
    String via,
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

  /** The same dependency in another file. */
  public Dependency at(@Nullable Path other) {
    return new Dependency(group, artifact, classifier, version, via, other);
  }

  /** Tells it from the other entries of a class path, which has one version of each. */
  public String key() {
    return group + ":" + artifact + (classifier.isEmpty() ? "" : ":" + classifier);
  }
}
