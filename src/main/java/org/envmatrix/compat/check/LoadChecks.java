package org.envmatrix.compat.check;

import java.util.Optional;
import java.util.Set;
import org.envmatrix.binary.Platform;
import org.envmatrix.binding.release.BindingTable;
import org.envmatrix.binding.release.NativeName;
import org.envmatrix.compat.Advice;
import org.envmatrix.compat.Environment;
import org.envmatrix.compat.Fact;
import org.envmatrix.compat.Remedies;
import org.envmatrix.compat.Remedy;
import org.envmatrix.cuda.CudaLibrary;
import org.envmatrix.cuda.Version;
import org.envmatrix.verdict.Cause;
import org.envmatrix.verdict.Confidence;

/** Why a native or a class did not load, other than for want of a library. */
record LoadChecks(Environment env, Symptom symptom) {
  private static final int CLASS_FORMAT_OF_JAVA_0 = 44;
  private static final String OLDEST_GLIBC = "2.17";

  Suspects function() {
    String library =
        CudaLibrary.offering(symptom.subject())
            .or(() -> symptom.ownNative().flatMap(NativeName::library))
            .or(() -> CudaLibrary.of(symptom.user()).map(CudaLibrary::name))
            .orElse("");
    Confidence confidence = Suspects.sure(env);
    if (Set.of("cuda", "nvcuda", "nvml").contains(library)) {
      return Suspects.of(Cause.SYMBOL_MISSING, confidence, symptom, DeviceChecks.newerDriver(env))
          .asking(Question.DRIVER);
    }
    String program = env.binding().isEmpty() ? "the program" : BindingTable.title(env.binding());
    String step;
    if (symptom.subject().startsWith("cusolverMg")) {
      step = "Put libcusolverMg.so in LD_PRELOAD: the native uses it and does not link it.";
    } else if (library.isEmpty()) {
      step =
          "Take older copies of its libraries off the search path, and update the driver"
              + (env.is(Fact.OS, Platform.WINDOWS)
                  ? " and Microsoft's Visual C++ Redistributable."
                  : ".");
    } else {
      step =
          "Use the latest update of %s, with no older copy of %s ahead of it on the search path%s."
              .formatted(
                  Remedies.toolkitFor(env)
                      .filter(unused -> !env.has(Fact.CUDA))
                      .orElse("the CUDA that " + program + " was built for"),
                  library,
                  env.get(Fact.CUDA)
                      .map(cuda -> ", or a build of " + program + " for CUDA " + cuda)
                      .orElse(""));
    }
    Optional<Remedy> versions =
        Remedies.smallest(env)
            .filter(unused -> env.has(Fact.CUDA) && !symptom.subject().startsWith("cusolverMg"));
    return Suspects.of(
            Cause.SYMBOL_MISSING,
            confidence,
            symptom,
            versions.orElseGet(() -> Remedies.step(env, step)).needing(null))
        .asking(Question.CUDA, Question.MACHINE);
  }

  Suspects symbolVersion() {
    String version = symptom.subject();
    if (version.startsWith("GLIBC_2")) {
      String needed = version.substring("GLIBC_".length());
      // All that the message shows is that the system's is older.
      Environment older = env.has(Fact.GLIBC) ? env : env.stated(Fact.GLIBC, OLDEST_GLIBC);
      // If the binding needs less than the message names, the file that failed is another's.
      boolean ofBinding =
          env.releases().stream().allMatch(r -> new Version(r.glibc()).atLeast(needed));
      Remedy remedy =
          solved(older, Cause.GLIBC_TOO_OLD)
              .filter(unused -> ofBinding)
              .orElseGet(
                  () ->
                      Remedies.step(
                          env,
                          "Use a system with glibc %s or later, or natives that were built on yours."
                              .formatted(needed)));
      // A glibc that is said to be new enough leaves open which one the process took.
      Confidence confidence =
          older.isBelow(Fact.GLIBC, needed) ? Confidence.PROVEN : Suspects.sure(env);
      return Suspects.of(Cause.GLIBC_TOO_OLD, confidence, symptom, remedy);
    } else if (version.matches("(GLIBCXX|CXXABI|GCC|GOMP)_.*")) {
      String step =
          "Install a libstdc++ that has %s, and put it ahead of the system's on LD_LIBRARY_PATH.";
      return Suspects.of(
          Cause.GLIBC_TOO_OLD,
          Suspects.sure(env),
          symptom,
          Remedies.step(env, step.formatted(version)));
    }
    Remedy remedy = LibraryCheck.match(LibraryCheck.needing(env, symptom, version));
    return Suspects.of(Cause.LIBRARY_VERSION_MISMATCH, Suspects.sure(env), symptom, remedy);
  }

  Suspects bits() {
    Remedy remedy =
        env.is(Fact.BITS, "64")
            ? Remedies.step(
                env, "Take the 32-bit library off the search path, and install its 64-bit build.")
            : use64Bits(env);
    return Suspects.of(Cause.BITNESS_MISMATCH, Suspects.sure(env), symptom, remedy);
  }

  static Remedy use64Bits(Environment env) {
    return Remedies.step(
        env,
        "Run the program as 64-bit (a 64-bit Java; in .NET, the x64 target), with 64-bit libraries only.");
  }

  Suspects java() {
    String needed =
        symptom.subject().isEmpty()
            ? "a later Java"
            : "Java "
                + (Integer.parseInt(symptom.subject()) - CLASS_FORMAT_OF_JAVA_0)
                + " or later";
    return Suspects.of(
        Cause.JAVA_TOO_OLD,
        symptom.subject().isEmpty() ? Confidence.LIKELY : Confidence.PROVEN,
        symptom,
        Remedies.step(env, "Build and run it with " + needed + "."));
  }

  /** The smallest change, if the facts show this very cause. */
  static Optional<Remedy> solved(Environment env, Cause cause) {
    return Advice.conflicts(env).stream().anyMatch(conflict -> conflict.cause() == cause)
        ? Remedies.smallest(env)
        : Optional.empty();
  }
}
