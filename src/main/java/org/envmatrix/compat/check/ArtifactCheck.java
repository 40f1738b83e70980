package org.envmatrix.compat.check;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.envmatrix.binding.release.Release;
import org.envmatrix.compat.Environment;
import org.envmatrix.compat.Fact;
import org.envmatrix.compat.Remedies;
import org.envmatrix.compat.Remedy;
import org.envmatrix.verdict.Cause;
import org.envmatrix.verdict.Confidence;

/** What to do about an artifact that Maven or Gradle could not get. */
record ArtifactCheck(Environment env, String artifact) {
  private static final Pattern JCUDA_PART = Pattern.compile("jcu(blas|rand|fft|sparse|solver|dnn)");

  static Suspects of(Environment env, Symptom symptom) {
    String artifact = symptom.subject();
    Matcher part = JCUDA_PART.matcher(artifact);
    Environment using = part.find() ? env.stated(Fact.PART, "cu" + part.group(1)) : env;
    boolean natives = artifact.matches(".*(native|x86|aarch64|arm64|ppc).*");
    return Suspects.of(
        natives ? Cause.NATIVES_MISSING : Cause.LIBRARY_MISSING,
        Confidence.LIKELY,
        symptom,
        new ArtifactCheck(using, artifact).remedy());
  }

  /** Adds the lines for the program's own release. */
  static Remedy withOwnJars(Environment env, Remedy remedy) {
    return remedy.ways().isEmpty() && env.has(Fact.OS) && !env.is(Fact.OS, "macos")
        ? remedy.adding(ownJars(env))
        : remedy;
  }

  /** To add what the repository lacks would be no remedy. */
  private Remedy remedy() {
    if (env.lacksNvidia()) {
      return Remedies.withoutNvidia(env);
    } else if (artifact.matches(".*(apple|macos|osx|aarch64|arm|ppc|x86(?!_64)).*")) {
      return Remedy.step(
          "This release has no natives for this system. Stay with a release that has them, build them from source, or exclude the dependency if the GPU is not needed here.");
    } else if (ownJars(env).stream().anyMatch(jar -> fields(jar).equals(fields(artifact)))) {
      return Remedy.step(
          "Maven Central has this artifact. Check the build's repositories, mirror and proxy, and make it try again (mvn -U, or gradle --refresh-dependencies).");
    }
    return Remedies.otherRelease(env)
        .filter(unused -> env.has(Fact.BINDING_VERSION) || env.has(Fact.BUILT_FOR))
        .orElse(Remedy.step("Choose a version that Maven Central lists for it."))
        .after("The repository does not offer this artifact in this version.");
  }

  /** Only jars that the table shows to exist are named. */
  private static List<String> ownJars(Environment env) {
    List<Release> own = env.releases();
    return env.table()
        .filter(
            table ->
                own.size() == 1 && table.inPlaceOf("", env.os(), env.part()).contains(own.get(0)))
        .map(table -> table.dependencies(own.get(0).version(), env.os(), env.part()))
        .orElse(List.of());
  }

  /** Build tools write the fields of coordinates in different orders, some with the packaging. */
  private static List<String> fields(String coordinates) {
    return Stream.of(coordinates.split("[:#;]"))
        .filter(field -> !field.matches("jar|pom"))
        .sorted()
        .toList();
  }
}
