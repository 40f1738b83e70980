package org.envmatrix.compat.check;

import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.envmatrix.binding.release.NativeName;
import org.envmatrix.binding.release.Release;
import org.envmatrix.compat.Advice;
import org.envmatrix.compat.Conflict;
import org.envmatrix.compat.Environment;
import org.envmatrix.compat.Fact;
import org.envmatrix.compat.Remedies;
import org.envmatrix.compat.Remedy;
import org.envmatrix.cuda.CudaLibrary;
import org.envmatrix.verdict.Cause;
import org.envmatrix.verdict.Confidence;

/** A native did not load, and the message does not say what it lacks. */
record UnnamedLibraryCheck(Environment env, Symptom symptom) {
  /** The facts may tell what a message leaves unsaid. */
  static Optional<Suspects> unexplained(Environment env, List<Symptom> symptoms) {
    Set<Symptom.Kind> vague =
        EnumSet.of(
            Symptom.Kind.NOT_ON_JAVA_PATH, Symptom.Kind.NOT_LOADED, Symptom.Kind.LIBRARY_NOT_FOUND);
    return symptoms.stream()
        .filter(symptom -> vague.contains(symptom.kind()) && env.installation() == null)
        .filter(
            s ->
                s.kind() != Symptom.Kind.LIBRARY_NOT_FOUND
                    || NativeName.of(s.subject()).isPresent())
        .min(
            Comparator.comparing((Symptom symptom) -> symptom.subject().isEmpty())
                // JavaCPP also warns of natives that it can do without, such as jnijavacpp.
                .thenComparing(symptom -> symptom.ownNative().isEmpty())
                .thenComparing(Symptom::kind))
        .map(
            symptom ->
                new UnnamedLibraryCheck(env, symptom)
                    .withoutAName(Confidence.GUESS)
                    .asking(Question.WHOLE_ERROR));
  }

  /** Windows says the same of a file that is absent and of one whose imports are. */
  Optional<Suspects> importNotFound() {
    String file = symptom.subject();
    return CudaLibrary.of(file.contains(".") ? file : file + ".dll").isPresent()
        ? LibraryCheck.notFound(env, symptom)
        : Optional.of(withoutAName(Confidence.LIKELY));
  }

  private Suspects withoutAName(Confidence confidence) {
    String library = symptom.ownNative().flatMap(NativeName::library).orElse("");
    boolean jcuda = env.is(Fact.BINDING, "jcuda");
    boolean found = symptom.kind() == Symptom.Kind.IMPORT_NOT_FOUND;

    if (env.lacksNvidia()) {
      return Suspects.of(
          Cause.LIBRARY_MISSING, Confidence.LIKELY, symptom, Remedies.withoutNvidia(env));
    } else if (env.is(Fact.BITS, "32") && !env.isBelow(Fact.CUDA, "7")) {
      return Suspects.of(
          Cause.BITNESS_MISMATCH, Confidence.LIKELY, symptom, LoadChecks.use64Bits(env));
    } else if (jcuda && found && library.equals("cuda")) {
      return new DeviceChecks(env, symptom).noDriver().or(Cause.LIBRARY_MISSING, visualC());
    }
    Optional<Conflict> conflict =
        Advice.conflicts(env).stream().filter(Conflict::stops).findFirst();
    if (conflict.isPresent()) {
      Cause cause = conflict.get().cause();
      Remedy remedy =
          cause == Cause.LIBRARY_VERSION_MISMATCH
              ? LibraryCheck.match(env)
              : Remedies.orGiveUp(env);
      return Suspects.of(
          cause, Confidence.LIKELY, symptom, remedy.before(conflict.get().sentence()));
    }
    return usualSuspects(confidence, library);
  }

  /** Where no fact speaks against the set-up, the order is that of how often each is the cause. */
  private Suspects usualSuspects(Confidence confidence, String library) {
    boolean jcuda = env.is(Fact.BINDING, "jcuda");
    boolean found = symptom.kind() == Symptom.Kind.IMPORT_NOT_FOUND;
    Remedy path =
        LibraryCheck.addToPath(
            env,
            "the folders that hold the libraries of CUDA" + (needsCudnn() ? " and cuDNN" : ""));
    Remedy install = install();
    boolean onlyAbsent =
        symptom.kind() == Symptom.Kind.NOT_ON_JAVA_PATH
            || symptom.kind() == Symptom.Kind.LIBRARY_NOT_FOUND;
    boolean ofCuda =
        symptom.subject().isEmpty()
            || symptom.subject().matches("(?i).*(cu[a-z]{2}|nv|gpu|tensorrt).*");
    Suspects suspects;
    if (env.has(Fact.NO_TOOLKIT)) {
      suspects = Suspects.of(Cause.LIBRARY_MISSING, Confidence.LIKELY, symptom, install);
    } else if (found && (!ofCuda || env.is(Fact.BINDING, "djl"))) {
      suspects =
          Suspects.of(Cause.LIBRARY_MISSING, confidence, symptom, visualC())
              .or(Cause.LIBRARY_NOT_ON_PATH, path);
    } else if (!found
        && (!ofCuda
            || (jcuda
                ? library.startsWith("cuda")
                : (onlyAbsent && (env.has(Fact.CUDA) || env.is(Fact.BINDING, "javacpp")))))) {
      suspects =
          Suspects.of(
                  Cause.NATIVES_MISSING, confidence, symptom, NativesCheck.addNatives(env, symptom))
              .or(Cause.LIBRARY_NOT_ON_PATH, path)
              .asking(Question.JARS);
    } else if (env.has(Fact.CUDA) && (!needsCudnn() || env.has(Fact.CUDNN))) {
      suspects =
          Suspects.of(Cause.LIBRARY_NOT_ON_PATH, confidence, symptom, path)
              .or(Cause.LIBRARY_MISSING, install);
    } else if (!env.has(Fact.CUDA) && env.releases().stream().anyMatch(r -> !r.toolkits().own())) {
      suspects =
          Suspects.of(Cause.LIBRARY_VERSION_MISMATCH, confidence, symptom, LibraryCheck.match(env))
              .or(Cause.LIBRARY_NOT_ON_PATH, path)
              .or(Cause.LIBRARY_MISSING, install);
    } else {
      suspects =
          Suspects.of(Cause.LIBRARY_MISSING, confidence, symptom, install)
              .or(Cause.LIBRARY_NOT_ON_PATH, path);
    }
    suspects = needsCudnn() ? suspects.asking(Question.CUDNN) : suspects;
    suspects = env.table().isPresent() ? suspects.asking(Question.BINDING_VERSION) : suspects;
    return suspects.asking(Question.CUDA, Question.MACHINE);
  }

  /** Before 0.8.0, JCuda's natives were loose files, with no version in their names. */

  /** Who has named a CUDA that suits has only cuDNN left to install. */
  private Remedy install() {
    boolean onlyCudnn =
        needsCudnn() && !env.has(Fact.CUDNN) && env.has(Fact.CUDA) && !env.has(Fact.NO_TOOLKIT);
    if (!onlyCudnn) {
      return LibraryCheck.install(
          env,
          needsCudnn() && env.releases().isEmpty() ? "cuDNN, and the libraries" : "the libraries");
    }
    String cudnn =
        env.releases().stream()
            .map(Release::cudnn)
            .filter(version -> !version.isEmpty())
            .findFirst()
            .map(version -> "cuDNN " + version)
            .orElse("the cuDNN that this release was built for");
    return Remedies.step(
        env,
        "Install %s, and put its libraries on the search path. The CUDA toolkit does not include it."
            .formatted(cudnn));
  }

  private Remedy visualC() {
    return Remedies.step(env, "Install Microsoft's latest Visual C++ Redistributable.");
  }

  private boolean needsCudnn() {
    if (symptom.ownNative().flatMap(NativeName::library).filter("cudnn"::equals).isPresent()) {
      return true;
    }
    return env.releases().isEmpty()
        ? env.is(Fact.BINDING, "onnxruntime")
        : env.releases().stream().anyMatch(release -> !release.cudnn().isEmpty());
  }
}
