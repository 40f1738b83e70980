package org.envmatrix.compat.check;

import java.util.List;
import org.envmatrix.binary.Platform;
import org.envmatrix.binding.release.Release;
import org.envmatrix.compat.Environment;
import org.envmatrix.compat.Fact;
import org.envmatrix.compat.Remedies;
import org.envmatrix.compat.Remedy;
import org.envmatrix.verdict.Cause;
import org.envmatrix.verdict.Confidence;

/** Why a class of the binding, or a member of one, is not found. */
record ClassCheck(Environment env, List<Symptom> symptoms, JarVersions jars) {
  Suspects check(Symptom symptom) {
    String separator = env.is(Fact.OS, Platform.WINDOWS) ? ";" : ":";
    boolean member = symptom.kind() == Symptom.Kind.MEMBER_NOT_FOUND;
    String name = symptom.subject().replace('/', '.');
    String part =
        name.matches("jcuda\\.jcu[a-z]+.*") ? name.split("\\.")[1].substring(1) : Release.CORE;
    String artifact = part.equals(Release.CORE) ? "jcuda" : "j" + part;
    if (env.has(Fact.OS)
        && symptoms.stream()
            .anyMatch(s -> s.kind() == Symptom.Kind.CLASS_PATH && !s.subject().equals(separator))) {
      String step =
          "Separate the entries of the class path with '%s' on this system.".formatted(separator);
      return Suspects.of(
          Cause.NOT_ENVIRONMENT, Confidence.LIKELY, symptom, Remedies.step(env, step));
    } else if (name.matches("jcuda\\.(utils|vec|samples)\\b.*")) {
      String step =
          "%s is not part of JCuda's own jars. Add the jar or the classes of the helper library or the samples that have it.";
      return Suspects.of(
          Cause.LIBRARY_MISSING,
          Confidence.LIKELY,
          symptom,
          Remedies.step(env, step.formatted(name)));
    } else if (jars.areMixed()) {
      return jars.conflict(symptom);
    } else if (!member
        && name.startsWith("jcuda")
        && (env.installation() == null || !jars.include(artifact))) {
      Environment using = env.stated(Fact.PART, part);
      Remedy add = Remedies.step(using, "Put the jars of " + artifact + " on the class path.");
      return Suspects.of(
              Cause.LIBRARY_MISSING,
              Suspects.sure(env),
              symptom,
              ArtifactCheck.withOwnJars(using, add))
          .asking(Question.JARS);
    }
    Remedy change =
        Remedy.step(
            "Change the program for %s, or use a release that has this API."
                .formatted(env.releaseTitle()));
    return env.installation() != null
        ? Suspects.of(Cause.API_CHANGED, Confidence.PROVEN, symptom, change)
        : jars.conflict(symptom).or(Cause.API_CHANGED, change);
  }
}
