package org.envmatrix.compat.check;

import java.util.List;
import java.util.Optional;
import org.envmatrix.binding.release.NativeName;
import org.envmatrix.compat.Environment;
import org.envmatrix.compat.Fact;
import org.envmatrix.compat.Installation;
import org.envmatrix.compat.Remedies;
import org.envmatrix.compat.Remedy;
import org.envmatrix.verdict.Cause;
import org.envmatrix.verdict.Confidence;

/** Whether the jars hold the binding's natives. */
record NativesCheck(Environment env, List<Symptom> symptoms, JarVersions jars) {
  /** Absent natives and those of another version read alike. */
  Optional<Suspects> nativeAbsent(Symptom symptom) {
    // JCuda also tries java.library.path. If the native was there, its absence here is noise.
    if (env.installation() == null
        && symptoms.stream()
            .anyMatch(
                other ->
                    other.kind() != symptom.kind()
                        && other.user().equals(symptom.subject())
                        && other.kind() != Symptom.Kind.NOT_LOADED)) {
      return Optional.empty();
    }
    Optional<NativeName> name = symptom.ownNative().filter(own -> own.binding().equals("jcuda"));
    String platform = name.map(NativeName::platform).orElse("");
    if (platform.endsWith("-x86")) {
      return Optional.of(
          Suspects.of(
              Cause.BITNESS_MISMATCH, Suspects.sure(env), symptom, LoadChecks.use64Bits(env)));
    } else if (name.filter(jars::differFrom).isPresent()) {
      return Optional.of(jars.conflict(symptom));
    }
    Remedy remedy = addNatives(env, symptom);
    if (!platform.isEmpty() && !platform.matches("(linux|windows)-x86_64") && !env.lacksNvidia()) {
      remedy =
          Remedy.step(
              "Few releases have natives for %s. Build them from source, and put them under this very name in a folder on java.library.path."
                  .formatted(platform));
    }
    return Optional.of(
        Suspects.of(Cause.NATIVES_MISSING, Suspects.sure(env), symptom, remedy)
            .asking(Question.JARS));
  }

  /** JavaCPP says the same after any failure, so only what the jars hold can show this. */
  Optional<Suspects> noNativesJar() {
    Installation files = env.installation();
    if (files == null) {
      return Optional.empty();
    }
    return symptoms.stream()
        .filter(symptom -> symptom.kind() == Symptom.Kind.NOT_ON_JAVA_PATH)
        .filter(symptom -> symptom.subject().startsWith("jni") && symptom.ownNative().isPresent())
        .filter(symptom -> !files.packedNatives().contains(linuxFile(symptom)))
        .findFirst()
        .map(
            symptom ->
                Suspects.of(
                    Cause.NATIVES_MISSING,
                    Confidence.PROVEN,
                    symptom,
                    files.packedNatives().isEmpty()
                        ? addNatives(env, symptom)
                        : Remedy.step(
                            "The jars of %s hold other natives, but no %s. Use a build that has it."
                                .formatted(env.releaseTitle(), linuxFile(symptom)))));
  }

  static Remedy addNatives(Environment env, Symptom symptom) {
    if (env.lacksNvidia()) {
      return Remedies.withoutNvidia(env);
    } else if (env.has(Fact.NOT_X86)) {
      return Remedy.step(
          "Use a build that has GPU natives for this processor. Most have them for x86-64 only, and elsewhere they are built from source.");
    } else if (env.is(Fact.BINDING, "jcuda")
        && (env.isBelow(Fact.BINDING_VERSION, "0.8")
            || symptom
                .ownNative()
                .filter(own -> own.version().isEmpty() && !own.platform().isEmpty())
                .isPresent())) {
      return Remedies.step(
          env,
          "Put the natives that came with this JCuda in a folder on java.library.path, or move to a release from 0.8.0 on, which has them in jars.");
    }
    String how =
        switch (env.binding()) {
          case "jcuda" ->
              "Add the -natives jar of each JCuda library, in the same version and for this system.";
          case "javacpp", "nd4j" ->
              "Depend on the artifact whose name ends in -platform, which brings the natives.";
          case "onnxruntime" ->
              "Depend on onnxruntime_gpu, and exclude the plain onnxruntime, which has no CUDA provider.";
          default ->
              "Use the build that has natives for this system and this CUDA. A jar that bundles it must keep them.";
        };
    return ArtifactCheck.withOwnJars(env, Remedies.step(env, how));
  }

  private static String linuxFile(Symptom symptom) {
    return "lib" + symptom.subject() + ".so";
  }
}
