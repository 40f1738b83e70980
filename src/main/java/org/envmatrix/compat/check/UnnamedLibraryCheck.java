package org.envmatrix.compat.check;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.envmatrix.binding.release.Habit;
import org.envmatrix.binding.release.NativeName;
import org.envmatrix.binding.release.Release;
import org.envmatrix.compat.Advice;
import org.envmatrix.compat.Environment;
import org.envmatrix.compat.Remedies;
import org.envmatrix.compat.Remedy;
import org.envmatrix.compat.Trait;
import org.envmatrix.verdict.Cause;
import org.envmatrix.verdict.Explanation;
import org.envmatrix.verdict.Fact;
import org.envmatrix.verdict.Finding;
import org.envmatrix.verdict.LoadFinding.NotLoaded;
import org.envmatrix.verdict.Unmet;

/** A native did not load, and the message does not say what it lacks. The facts may. */
final class UnnamedLibraryCheck extends Check {
  private final NotLoaded vague;

  /** Whether the native itself was there, as Windows tells. */
  private final boolean found;

  private final boolean needsCudnn;

  UnnamedLibraryCheck(Environment env, NotLoaded vague) {
    super(env, vague);
    this.vague = vague;
    found = vague.hint() == NotLoaded.Hint.IMPORT_NOT_FOUND;
    needsCudnn = Cures.concernsCudnn(env, vague);
  }

  /**
   * Of the messages that follow any failure. Some warn of natives that a binding can do without.
   */
  static Optional<NotLoaded> mostTelling(List<Finding> findings) {
    return findings.stream()
        .filter(NotLoaded.class::isInstance)
        .map(NotLoaded.class::cast)
        .filter(one -> one.hint() != NotLoaded.Hint.IMPORT_NOT_FOUND)
        .min(
            Comparator.comparing((NotLoaded one) -> one.name().isEmpty())
                .thenComparing(one -> ownNative(one).isEmpty())
                .thenComparing(one -> one.hint() == NotLoaded.Hint.NONE));
  }

  List<Explanation> explain() {
    String library = ownNative(vague).flatMap(NativeName::library).orElse("");
    boolean perLibrary = Habit.NATIVE_PER_LIBRARY.holdsFor(env.binding());
    Optional<Unmet> need = Advice.unmet(env).stream().filter(Unmet::stops).findFirst();
    if (env.lacksNvidia()) {
      return List.of(likely(Cause.LIBRARY_MISSING, Remedies.withoutNvidia(env)));
    } else if (env.bits() == 32 && !env.isBelow(Fact.CUDA, "7")) {
      return List.of(likely(Cause.BITNESS_MISMATCH, Cures.use64Bits(env)));
    } else if (perLibrary && found && library.equals("cuda")) {
      return List.of(new DeviceChecks(env, vague).noDriver(), visualC().doubted());
    } else if (need.isPresent()) {
      Cause cause = need.get().cause();
      Remedy remedy =
          cause == Cause.LIBRARY_VERSION_MISMATCH ? Cures.match(env) : Remedies.orGiveUp(env);
      return List.of(
          likely(cause, remedy.before(need.get().evidence())).and("", List.of(need.get())));
    } else if (env.has(Trait.NO_TOOLKIT)) {
      return List.of(likely(Cause.LIBRARY_MISSING, install()));
    }
    boolean nativeAbsent =
        perLibrary
            ? library.startsWith("cuda")
            : vague.hint() == NotLoaded.Hint.NOT_ON_JAVA_PATH
                && (env.has(Fact.CUDA) || Habit.NATIVES_OFTEN_ABSENT.holdsFor(env.binding()));
    return usualCauses(nativeAbsent);
  }

  /** Where no fact speaks against the set-up, the order is that of how often each is the cause. */
  private List<Explanation> usualCauses(boolean nativeAbsent) {
    String folders =
        "the folders that hold the libraries of CUDA" + (needsCudnn ? " and cuDNN" : "");
    Explanation offPath = first(Cause.LIBRARY_NOT_ON_PATH, Cures.addToPath(env, folders));
    Explanation absent = first(Cause.LIBRARY_MISSING, install());
    boolean ofCuda =
        vague.name().isEmpty() || vague.name().matches("(?i).*(cu[a-z]{2}|nv|gpu|tensorrt).*");
    if (found && (!ofCuda || Habit.NEEDS_VISUAL_C.holdsFor(env.binding()))) {
      return List.of(visualC(), offPath.doubted());
    } else if (!found && (!ofCuda || nativeAbsent)) {
      return List.of(first(Cause.NATIVES_MISSING, Cures.addNatives(env, vague)), offPath.doubted());
    } else if (env.has(Fact.CUDA) && (!needsCudnn || env.has(Fact.CUDNN))) {
      return List.of(offPath, absent.doubted());
    } else if (!env.has(Fact.CUDA) && env.releases().stream().anyMatch(r -> !r.toolkits().own())) {
      return List.of(
          first(Cause.LIBRARY_VERSION_MISMATCH, Cures.match(env)),
          offPath.doubted(),
          absent.doubted());
    }
    return List.of(absent, offPath.doubted());
  }

  private Explanation first(Cause cause, Remedy remedy) {
    return found ? likely(cause, remedy) : maybe(cause, remedy);
  }

  private Explanation visualC() {
    return first(
        Cause.LIBRARY_MISSING, step("Install Microsoft's latest Visual C++ Redistributable."));
  }

  /** Who has named a CUDA that suits has only cuDNN left to install. */
  private Remedy install() {
    if (!needsCudnn || env.has(Fact.CUDNN) || !env.has(Fact.CUDA) || env.has(Trait.NO_TOOLKIT)) {
      return Cures.install(
          env,
          "",
          needsCudnn && env.releases().isEmpty() ? "cuDNN, and the libraries" : "the libraries");
    }
    String cudnn =
        env.releases().stream()
            .map(Release::cudnn)
            .filter(version -> !version.isEmpty())
            .findFirst()
            .map(version -> "cuDNN " + version)
            .orElse("the cuDNN that this release was built for");
    return step(
        "Install %s, and put its libraries on the search path. The CUDA toolkit does not include it."
            .formatted(cudnn));
  }
}
