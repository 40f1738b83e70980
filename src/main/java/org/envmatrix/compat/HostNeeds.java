package org.envmatrix.compat;

import java.util.List;
import java.util.Optional;
import org.envmatrix.binding.release.Release;
import org.envmatrix.cuda.CudaRelease;
import org.envmatrix.verdict.Fact;
import org.envmatrix.verdict.Unmet;

/** What a release of a binding, on one CUDA, asks of a Linux machine's driver and GPU. */
public final class HostNeeds {
  private HostNeeds() {}

  /** Why this driver cannot run anything on this GPU. */
  public static Optional<Unmet> mismatch(String driver, String gpu) {
    Environment env = Environment.UNKNOWN.with(Fact.DRIVER, driver).with(Fact.GPU, gpu);
    return GpuDrivers.of(env).unmet(env);
  }

  /** The major version of cuDNN that has to be installed too; empty if none is known to be. */
  public static String cudnn(String binding, String version, String cuda) {
    return setup(binding, version, cuda).map(setup -> setup.release().cudnn()).orElse("");
  }

  /** What this driver and this GPU hold against it. Either may be empty, if it is not known. */
  public static List<Unmet> unmet(
      String binding, String version, String cuda, String driver, String gpu) {
    Environment env = Environment.UNKNOWN.with(Fact.DRIVER, driver).with(Fact.GPU, gpu);
    return setup(binding, version, cuda).stream()
        .flatMap(setup -> setup.unmet(env).stream())
        .filter(need -> need.fact() == Fact.DRIVER || need.fact() == Fact.GPU)
        .toList();
  }

  private static Optional<Setup> setup(String binding, String version, String cuda) {
    List<Release> releases =
        Environment.UNKNOWN
            .with(Fact.BINDING, binding)
            .with(Fact.BINDING_VERSION, version)
            .releases();
    return Setup.all(releases, CudaRelease.standingFor(cuda)).findFirst();
  }
}
