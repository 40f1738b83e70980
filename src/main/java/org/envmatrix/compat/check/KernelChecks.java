package org.envmatrix.compat.check;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.envmatrix.binding.release.BindingTable;
import org.envmatrix.binding.release.Release;
import org.envmatrix.compat.Environment;
import org.envmatrix.compat.Fact;
import org.envmatrix.compat.Remedies;
import org.envmatrix.compat.Remedy;
import org.envmatrix.cuda.CudaRelease;
import org.envmatrix.verdict.Cause;
import org.envmatrix.verdict.Confidence;

/** What it means when a kernel does not load, or a library such as cuBLAS fails, on this GPU. */
record KernelChecks(Environment env, Symptom symptom, DeviceChecks device) {
  /** Earlier drivers call PTX that is too new for them invalid. */
  private static final String NAMES_NEW_PTX = "455";

  Suspects architecture() {
    return device.is(Cause.ARCH_MISMATCH, codeForGpu()).asking(Question.GPU);
  }

  Suspects invalidPtx() {
    if ((device.shows(Cause.PTX_TOO_NEW) || device.shows(Cause.DRIVER_TOO_OLD))
        && env.isBelow(Fact.DRIVER, NAMES_NEW_PTX)) {
      return newPtx();
    } else if (Set.of("tornadovm", "ilgpu").contains(env.binding())
        && !device.shows(Cause.ARCH_MISMATCH)) {
      // These write the PTX themselves, for the GPU that they find.
      String step =
          "The driver rejects the PTX that %s wrote. Try its latest release, and send its makers the kernel.";
      return Suspects.of(
              Cause.NOT_ENVIRONMENT,
              Confidence.GUESS,
              symptom,
              Remedies.step(env, step.formatted(BindingTable.title(env.binding()))))
          .or(Cause.PTX_TOO_NEW, DeviceChecks.newerDriver(env))
          .asking(Question.DRIVER);
    }
    return architecture()
        .or(Cause.PTX_TOO_NEW, DeviceChecks.newerDriver(env))
        .asking(Question.DRIVER);
  }

  Suspects newPtx() {
    Optional<String> reading =
        CudaRelease.firstReading(symptom.subject())
            .filter(unused -> !symptom.subject().isEmpty())
            .map(cuda -> cuda.driver().on(env.os()));
    Remedy remedy =
        reading
            .map(
                version ->
                    Remedies.step(
                            env.stated(Fact.DRIVER, version),
                            "Use driver %s or later, or kernels that an older CUDA compiled."
                                .formatted(version))
                        .needing(version))
            .orElseGet(() -> DeviceChecks.newerDriver(env));
    return device.is(Cause.PTX_TOO_NEW, remedy).asking(Question.DRIVER);
  }

  /** From 9.11 on, cuDNN has no code for GPUs before Turing. */
  Suspects cudnn9Status() {
    boolean dropped = env.hasGpuBeforeTuring() && !env.isBelow(Fact.CUDNN, "9.11");
    String step = "Use cuDNN 9.10 or an earlier 9: later ones have no code for this GPU.";
    return dropped
        ? device
            .is(Cause.ARCH_MISMATCH, Remedies.step(env.stated(Fact.CUDNN, "9.10"), step))
            .asking(Question.CUDNN)
        : libraryStatus();
  }

  /** cuBLAS and its siblings have few statuses for many troubles, so the facts must tell. */
  Suspects libraryStatus() {
    boolean starting = symptom.kind() == Symptom.Kind.LIBRARY_NOT_STARTED;
    if (starting && device.shows(Cause.DRIVER_TOO_OLD)) {
      return device.oldDriver();
    } else if (device.shows(Cause.ARCH_MISMATCH) || gpuIsNewerThanItsCuda()) {
      return architecture();
    } else if (starting && (env.installation() != null || env.lacksNvidia())) {
      return env.has(Fact.DRIVER) ? device.noDevice() : device.noDriver();
    }
    Remedy memory = Remedy.step("Free GPU memory: nvidia-smi shows what holds it.");
    Suspects guess =
        starting
            ? Suspects.of(Cause.OUT_OF_MEMORY, Confidence.GUESS, symptom, memory)
                .or(Cause.DRIVER_TOO_OLD, DeviceChecks.newerDriver(env))
            : Suspects.of(
                Cause.NOT_ENVIRONMENT,
                Confidence.GUESS,
                symptom,
                Remedy.step(
                    "Check the arguments of the call, and run it under compute-sanitizer."));
    return guess
        .or(Cause.ARCH_MISMATCH, codeForGpu())
        .asking(Question.GPU, Question.CUDA, Question.DRIVER);
  }

  /** Only those who have a kernel's source can compile it for another GPU. */
  private Remedy codeForGpu() {
    Optional<String> capability = env.capability();
    String gpu = capability.map(known -> "compute capability " + known).orElse("this GPU");
    boolean prebuilt =
        env.table().isPresent()
            && !Set.of("jcuda", "managedcuda", "ilgpu", "tornadovm").contains(env.binding());
    Optional<Remedy> versions =
        Remedies.smallest(env)
            .filter(
                unused ->
                    device.shows(Cause.ARCH_MISMATCH) || (prebuilt && capability.isPresent()));
    if (versions.isPresent() || device.shows(Cause.ARCH_MISMATCH)) {
      return versions.orElseGet(() -> Remedies.orGiveUp(env)).needing(null);
    } else if (prebuilt) {
      return Remedies.step(
          env,
          "Use a release of %s that has code for %s: a newer one for a new GPU, an older one for an old GPU."
              .formatted(BindingTable.title(env.binding()), gpu));
    }
    String flag = capability.map(known -> " (-arch=sm_" + known.replace(".", "") + ")").orElse("");
    return Remedies.step(
        env,
        "Compile the kernels for %s%s, with a CUDA that supports it. If they came prebuilt, get a build for this GPU."
            .formatted(gpu, flag));
  }

  /** For a binding of unknown version, that is the CUDA of its latest release. */
  private boolean gpuIsNewerThanItsCuda() {
    List<Release> releases =
        env.releases().isEmpty()
            ? env.table().map(table -> table.releases(env.os(), env.part())).orElse(List.of())
            : env.releases();
    List<CudaRelease> toolkits =
        env.has(Fact.CUDA)
            ? env.toolkits()
            : releases.stream()
                .flatMap(r -> CudaRelease.of(r.toolkits().builtFor()).stream())
                .toList();
    return !toolkits.isEmpty()
        && env.capability()
            .filter(gpu -> toolkits.stream().noneMatch(cuda -> cuda.covers(gpu)))
            .isPresent();
  }
}
