package org.envmatrix.compat.check;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.envmatrix.binary.Platform;
import org.envmatrix.binding.release.BindingTable;
import org.envmatrix.binding.release.NativeName;
import org.envmatrix.binding.release.Release;
import org.envmatrix.compat.Advice;
import org.envmatrix.compat.Conflict;
import org.envmatrix.compat.Environment;
import org.envmatrix.compat.Fact;
import org.envmatrix.compat.Installation;
import org.envmatrix.compat.Redistributables;
import org.envmatrix.compat.Remedies;
import org.envmatrix.compat.Remedy;
import org.envmatrix.cuda.CudaLibrary;
import org.envmatrix.cuda.CudaRelease;
import org.envmatrix.cuda.Version;
import org.envmatrix.verdict.Cause;
import org.envmatrix.verdict.Confidence;

/**
 * A loader prints one line for a library that is absent, one that is off its path and one of
 * another version. The files tell these apart, and the stated versions often do.
 */
record LibraryCheck(Environment env, Symptom symptom, String file) {
  /** Programs look for these, warn, and go on without them. */
  private static final Pattern OPTIONAL = Pattern.compile("(?i).*(nvinfer|cupti|nvonnxparser).*");

  /** Empty for a binding's own native, whose absence is no more than a failure to load. */
  static Optional<Suspects> notFound(Environment env, Symptom symptom) {
    String name = symptom.subject();
    String file = name.contains(".") ? name : name + ".dll";
    return NativeName.of(file).isPresent()
        ? Optional.empty()
        : Optional.of(new LibraryCheck(needing(env, symptom, file), symptom, file).check());
  }

  /** Where no table shows that the program imports the file, the message does. */
  static Environment needing(Environment env, Symptom symptom, String file) {
    Optional<CudaLibrary> library = CudaLibrary.of(file).filter(l -> !l.isDriver());
    if (library.isEmpty()) {
      return env;
    }
    List<Release> own = env.releases();
    boolean shown =
        own.stream()
            .flatMap(r -> r.libraries().stream())
            .anyMatch(f -> CudaLibrary.of(f).equals(library));
    if (shown) {
      return env;
    }
    // A framework that brings its CUDA is not the one that asks for an installed library.
    boolean brings = env.table().filter(table -> !table.measured()).isPresent();
    String binding =
        brings ? symptom.ownNative().map(NativeName::binding).orElse("") : env.binding();
    Environment user =
        brings ? env.stated(Fact.BINDING, binding).without(Fact.BINDING_VERSION) : env;
    String version =
        own.size() == 1 && !brings
            ? own.get(0).version()
            : user.get(Fact.BINDING_VERSION).orElse("");
    return user.with(Release.importing(binding, version, env.os(), List.of(file)));
  }

  private Suspects check() {
    CudaLibrary library = CudaLibrary.of(file).orElse(null);
    Installation files = env.installation();
    List<String> folders = files == null ? List.of() : files.foldersWith(file);
    if (library != null && env.lacksNvidia()) {
      return is(
          library.isDriver() ? Cause.DRIVER_MISSING : Cause.LIBRARY_MISSING,
          Remedies.withoutNvidia(env));
    } else if (files != null && !folders.isEmpty() && folders.stream().noneMatch(files::searches)) {
      return is(Cause.LIBRARY_NOT_ON_PATH, addToPath(env, folders.get(0)));
    } else if (library == null) {
      Confidence confidence =
          OPTIONAL.matcher(file).matches() && files == null ? Confidence.GUESS : Suspects.sure(env);
      return Suspects.of(
          Cause.LIBRARY_MISSING, confidence, symptom, Remedies.step(env, installOther()));
    } else if (library.isDriver()) {
      Suspects absent = new DeviceChecks(env, symptom).noDriver();
      return files != null
          ? absent
          : absent.or(Cause.LIBRARY_NOT_ON_PATH, addToPath(env, "the folder that holds " + file));
    } else if (isOfAnotherVersion(library) || (files != null && files.hasOnlyAnother(library))) {
      return is(Cause.LIBRARY_VERSION_MISMATCH, match(env));
    } else if (files != null || env.has(Fact.NO_TOOLKIT)) {
      return is(Cause.LIBRARY_MISSING, install(env, file));
    } else if (file.matches("\\D+32_.*") && new Version(library.version()).atLeast("7")) {
      return is(Cause.BITNESS_MISMATCH, LoadChecks.use64Bits(env));
    }
    return undecided(library);
  }

  /** The order is that of how often each turns out to be the cause. */
  private Suspects undecided(CudaLibrary library) {
    Remedy path = addToPath(env, "the folder that holds " + file);
    Remedy install = install(env, file);
    boolean cudnn = library.name().startsWith("cudnn");
    if (cudnn && file.matches("cudnn_cnn_\\w+_8\\.dll")) {
      Remedy zlib =
          Remedies.step(env, "Install zlib: cuDNN 8 needs zlibwapi.dll in a folder on PATH.");
      return is(Cause.LIBRARY_MISSING, zlib)
          .or(Cause.LIBRARY_NOT_ON_PATH, path)
          .asking(Question.MACHINE);
    } else if (env.has(cudnn ? Fact.CUDNN : Fact.CUDA)
        || env.has(Fact.LIBRARY_SEEN)
        || library.version().isEmpty()) {
      return is(Cause.LIBRARY_NOT_ON_PATH, path)
          .or(Cause.LIBRARY_MISSING, install)
          .asking(Question.MACHINE);
    } else if (cudnn || (file.endsWith(".dll") && !env.has(Fact.BINDING))) {
      return is(Cause.LIBRARY_MISSING, install)
          .or(Cause.LIBRARY_NOT_ON_PATH, path)
          .or(Cause.LIBRARY_VERSION_MISMATCH, match(env))
          .asking(cudnn ? Question.CUDNN : Question.CUDA, Question.MACHINE);
    }
    return is(Cause.LIBRARY_VERSION_MISMATCH, match(env))
        .or(Cause.LIBRARY_NOT_ON_PATH, path)
        .or(Cause.LIBRARY_MISSING, install)
        .asking(Question.CUDA, Question.MACHINE);
  }

  private boolean isOfAnotherVersion(CudaLibrary library) {
    if (library.name().startsWith("cudnn")) {
      String major = new Version(library.version()).major();
      return !major.isEmpty()
          && env.get(Fact.CUDNN).filter(v -> !new Version(v).within(major)).isPresent();
    }
    List<String> installed = env.get(Fact.CUDA).map(CudaRelease::meantBy).orElse(List.of());
    return !installed.isEmpty() && installed.stream().noneMatch(library::mayBelongTo);
  }

  private String installOther() {
    if (file.matches("(?i)(msvc[pr]|vcruntime|vcomp|concrt)\\d+.*")) {
      return "Install Microsoft's Visual C++ Redistributable, which has " + file + ".";
    }
    return file.contains("nvinfer")
        ? "Install the TensorRT that has " + file + ", or do not ask for TensorRT."
        : "Install the package that has " + file + ".";
  }

  private Suspects is(Cause cause, Remedy remedy) {
    return Suspects.of(cause, Suspects.sure(env), symptom, remedy);
  }

  static Remedy addToPath(Environment env, String folder) {
    String variable =
        env.is(Fact.OS, "macos")
            ? "DYLD_LIBRARY_PATH"
            : env.is(Fact.OS, Platform.WINDOWS)
                ? "PATH"
                : env.has(Fact.OS)
                    ? "LD_LIBRARY_PATH"
                    : "PATH on Windows, or LD_LIBRARY_PATH on Linux";
    return Remedies.step(
        env, "Add %s to %s, for the process that starts the program.".formatted(folder, variable));
  }

  /** Installing what the program asks for is no cure if that cannot work on this machine. */
  static Remedy install(Environment env, String what) {
    if (Advice.conflicts(env).stream().anyMatch(Conflict::stops)) {
      return Remedies.orGiveUp(env)
          .needing(null)
          .after("Install what is missing, in versions that suit this machine.");
    }
    String cudnn = env.releases().stream().map(Release::cudnn).findFirst().orElse("");
    String from =
        what.contains("cudnn") && !cudnn.isEmpty()
            ? "cuDNN " + cudnn + ", which is a download of its own and not part of the CUDA toolkit"
            : env.get(Fact.CUDA)
                .filter(cuda -> what.contains("."))
                .map(cuda -> "CUDA " + cuda)
                .or(() -> Remedies.toolkitFor(env))
                .orElse("the CUDA toolkit that the program was built for");
    // Where the files were seen, the evidence names all that is missing.
    String named = env.installation() == null ? what : "what is missing";
    return withJar(env, Remedy.step("Install %s from %s.".formatted(named, from)));
  }

  /** The versions that go together, or all that can be said where the installed one is unknown. */
  static Remedy match(Environment env) {
    return withJar(
        env,
        Remedies.smallest(env)
            .map(remedy -> remedy.needing(null))
            .orElseGet(
                () ->
                    Remedies.step(
                        env,
                        "Use %s, or a release of %s for the CUDA that is installed."
                            .formatted(
                                Remedies.toolkitFor(env)
                                    .orElse("the CUDA that the program was built for"),
                                env.binding().isEmpty()
                                    ? "the program"
                                    : BindingTable.title(env.binding())))));
  }

  private static Remedy withJar(Environment env, Remedy remedy) {
    boolean runs =
        Advice.conflicts(env.without(Fact.CUDA).without(Fact.CUDNN)).stream()
            .noneMatch(Conflict::stops);
    List<String> jars = Redistributables.of(env);
    if (!runs || jars.isEmpty()) {
      return remedy;
    }
    return remedy
        .before(
            String.join(" with ", jars)
                + " brings the CUDA that this release needs as a dependency, with nothing to install.")
        .adding(remedy.dependencies().isEmpty() ? jars : remedy.dependencies());
  }
}
