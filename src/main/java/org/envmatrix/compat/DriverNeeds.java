package org.envmatrix.compat;

import static org.envmatrix.cuda.Version.later;

import java.util.Optional;
import org.envmatrix.binary.Platform;
import org.envmatrix.binding.release.Release;
import org.envmatrix.cuda.CudaRelease;
import org.envmatrix.cuda.Version;
import org.envmatrix.verdict.Fact;
import org.envmatrix.verdict.Unmet;
import org.envmatrix.verdict.Unmet.Rule;

/** The driver that one release of a binding needs on one CUDA. */
record DriverNeeds(Setup setup) {
  Optional<Unmet> unmet(Environment env, GpuDrivers drivers) {
    if (!env.has(Fact.DRIVER) && env.capability().isEmpty()) {
      return Optional.empty();
    }
    Release release = setup.release();
    String found = env.get(Fact.DRIVER).orElse("");
    String ofCuda = setup.cuda().oldestDriver().on(release.os());
    // A binding may have the runtime of its own CUDA linked in, whatever is installed.
    String runtime =
        later(
            ofCuda,
            CudaRelease.of(release.toolkits().builtFor())
                .map(own -> own.oldestDriver().on(release.os()))
                .orElse(""));
    String functions =
        release.driverOf().isEmpty() ? "" : driverOf(CudaRelease.of(release.driverOf()));
    // A binding with no kernels of its own runs those that NVRTC makes, as PTX of this CUDA.
    String nvrtc =
        release.code().absent() && release.imports("nvrtc") ? reading(setup.cuda().ptx()) : "";
    String full = later(runtime, later(functions, nvrtc));
    if (env.isBelow(Fact.DRIVER, runtime)) {
      Rule rule = runtime.equals(ofCuda) ? Rule.DRIVER_FOR_CUDA : Rule.DRIVER_FOR_RELEASE;
      return Optional.of(setup.unmet(rule, env, runtime, found, full));
    } else if (release.os().equals(Platform.WINDOWS) && env.isBelow(Fact.DRIVER, functions)) {
      // Windows binds all of the driver's functions at once.
      return Optional.of(setup.unmet(Rule.DRIVER_TO_LOAD, env, functions, found, full));
    } else if (!env.isBelow(Fact.DRIVER, full) && !drivers.droppedBy(full)) {
      return Optional.empty();
    }
    Rule rule = Rule.DRIVER_FOR_FUNCTIONS;
    if (env.isBelow(Fact.DRIVER, nvrtc) || drivers.droppedBy(nvrtc)) {
      rule = full.equals(nvrtc) ? Rule.DRIVER_FOR_NVRTC : Rule.DRIVER_FOR_NVRTC_AND_FUNCTIONS;
    }
    return Optional.of(setup.unmet(rule, env, new Version(full).major(), found, full));
  }

  /** The oldest driver that reads this version of PTX, or empty. */
  String reading(String ptx) {
    return driverOf(CudaRelease.firstReading(ptx));
  }

  private String driverOf(Optional<CudaRelease> shippedWith) {
    return shippedWith.map(known -> known.driver().on(setup.release().os())).orElse("");
  }
}
