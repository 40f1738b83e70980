package org.envmatrix.verdict;

import java.util.List;

/** What is wrong with a program's jars, or with the classes in them. */
public sealed interface JarFinding extends Finding {
  /**
   * No jar has some natives.
   *
   * @param name the file that is asked for
   * @param artifact whose natives they are, with its version
   * @param platform the JVM's
   * @param otherPlatforms those for which the jars do have them
   * @param besideOthers whether the jars have other natives of the binding for this platform
   */
  record MissingNatives(
      String name,
      String artifact,
      String platform,
      List<String> otherPlatforms,
      boolean besideOthers,
      String quote)
      implements JarFinding {
    @Override
    public String evidence() {
      String what =
          !artifact.isEmpty() ? "the natives of " + artifact : name.isEmpty() ? "natives" : name;
      String others =
          otherPlatforms.isEmpty() ? "" : ", only for " + String.join(", ", otherPlatforms);
      return quote.isEmpty() ? "No jar has " + what + " for " + platform + others : quote;
    }

    @Override
    public List<String> files() {
      return List.of(name);
    }
  }

  /** Jars that are released together differ in version. Each is an artifact and its version. */
  record MixedJars(List<String> jars) implements JarFinding {
    @Override
    public String evidence() {
      return "The jars mix versions: " + String.join(", ", jars);
    }
  }

  /**
   * The first of these jars hides what the others have under the same names.
   *
   * @param file a native of a build for the GPU that is hidden; empty if a binding's classes are
   * @param dependency GROUP:ARTIFACT of the first jar, where a build tells
   * @param via the user's own dependency that brings it in, if it is not one itself
   * @param exclusion what keeps it out of that one, as the build file would say it
   */
  record ShadowedJar(
      List<String> jars, String file, String dependency, String via, String exclusion)
      implements JarFinding {
    @Override
    public String evidence() {
      return file.isEmpty()
          ? String.join(" and ", jars) + " hold different copies of the binding's classes"
          : "%s, which is for the CPU, comes first and hides the %s of %s"
              .formatted(jars.get(0), file, jars.get(jars.size() - 1));
    }
  }

  /**
   * A jar, or a native in it, cannot be read.
   *
   * @param entry the native; empty if it is the jar as a whole
   * @param ofNatives whether the program's natives are lost with it
   */
  record DamagedJar(String jar, String entry, String reason, boolean ofNatives)
      implements JarFinding {
    @Override
    public String evidence() {
      return entry.isEmpty()
          ? jar + " is damaged or not a jar: " + reason
          : entry + " in " + jar + " cannot be read: " + reason;
    }
  }

  /** Maven or Gradle could not get it. */
  record MissingArtifact(String coordinates, String quote) implements JarFinding {}

  /** A binding's class or package. */
  record MissingClass(String name, String quote) implements JarFinding {}

  /** A method or field of a binding's class. */
  record MissingMember(String quote) implements JarFinding {}

  /** The release of Java that a class needs. */
  record ClassTooNew(int java, String quote) implements JarFinding {}

  /** A framework's build for the CPU was asked to use the GPU. */
  record CpuBuild(String quote) implements JarFinding {}
}
