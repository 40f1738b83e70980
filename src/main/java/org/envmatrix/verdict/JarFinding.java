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

  /** The first of these jars hides the others' copies of a binding's classes. */
  record ShadowedJar(List<String> jars) implements JarFinding {
    @Override
    public String evidence() {
      return String.join(" and ", jars) + " hold different copies of the binding's classes";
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
