package org.envmatrix.doctor;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.envmatrix.compat.Advice;
import org.envmatrix.compat.Environment;
import org.envmatrix.compat.check.Checks;
import org.envmatrix.cuda.Version;
import org.envmatrix.doctor.machine.Gpus;
import org.envmatrix.doctor.machine.Machine;
import org.envmatrix.verdict.Explanation;
import org.envmatrix.verdict.Fact;
import org.envmatrix.verdict.GpuFinding.DriverError;
import org.envmatrix.verdict.GpuFinding.UnusableDriver;

/** What would make CUDA fail to start on this machine although its driver library loads. */
record DriverCheck(Machine machine, Gpus gpus, Environment env) {
  List<Explanation> problems(Path library) {
    Path real = Machine.real(library);
    if (Machine.name(real.resolveSibling("")).equals("stubs")) {
      return explain(UnusableDriver.Sign.STUB, library.toString());
    }
    List<Explanation> problems = new ArrayList<>();
    Optional<String> own =
        Optional.of(Machine.name(real).replace("libcuda.so.", ""))
            .filter(version -> version.matches("\\d{3,4}\\.[\\d.]+"));
    String driver = gpus.driver();
    if (gpus.complaint().contains("Driver/library version mismatch")) {
      problems.addAll(
          Checks.explain(env, new DriverError(DriverError.Reason.MISMATCH, gpus.complaint())));
    } else if (driver != null
        && own.filter(version -> !new Version(version).atLeast(driver)).isPresent()) {
      problems.addAll(explain(UnusableDriver.Sign.OLDER_THAN_MODULE, real.toString()));
    }
    // A library newer than the kernel's module may be NVIDIA's forward compatibility, and work.
    Environment newest =
        own.filter(version -> env.isBelow(Fact.DRIVER, version))
            .map(version -> env.with(Fact.DRIVER, version))
            .orElse(env);
    Advice.unmet(newest).stream()
        .filter(need -> need.stops() && (need.fact() == Fact.DRIVER || need.fact() == Fact.GPU))
        .forEach(need -> problems.addAll(Checks.explain(newest, need)));
    String visible = machine.env().get("CUDA_VISIBLE_DEVICES");
    if (gpus.absent()) {
      problems.addAll(explain(UnusableDriver.Sign.NO_GPU, library.toString()));
    } else if (visible != null && (visible.isEmpty() || visible.matches("-\\d+.*"))) {
      problems.addAll(explain(UnusableDriver.Sign.GPUS_HIDDEN, visible));
    }
    return problems;
  }

  private List<Explanation> explain(UnusableDriver.Sign sign, String subject) {
    return Checks.explain(
        env, new UnusableDriver(sign, subject, Objects.toString(gpus.driver(), "")));
  }
}
