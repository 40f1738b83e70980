package org.envmatrix.compat.check;

import java.util.ArrayList;
import java.util.List;
import org.envmatrix.compat.Environment;
import org.envmatrix.verdict.Cause;
import org.envmatrix.verdict.Explanation;
import org.envmatrix.verdict.Fact;
import org.envmatrix.verdict.Finding;
import org.envmatrix.verdict.GpuFinding;
import org.envmatrix.verdict.JarFinding;
import org.envmatrix.verdict.LoadFinding.NotLoaded;
import org.envmatrix.verdict.RunFinding;
import org.envmatrix.verdict.Unmet;
import org.jspecify.annotations.Nullable;

/** What would decide between the causes that remain, or make a remedy exact. */
public enum Question {
  WHOLE_ERROR(
      null, "What is the whole error, with every \"Caused by\" and the log lines before it?"),
  BINDING_VERSION(Fact.BINDING_VERSION, "Which version of the library do you depend on?"),
  CUDA(Fact.CUDA, "Which CUDA toolkit is installed, if any? \"nvcc --version\" shows it."),
  CUDNN(Fact.CUDNN, "Is cuDNN installed, and which version?"),
  DRIVER(Fact.DRIVER, "What does nvidia-smi print where the program runs?"),
  GPU(Fact.GPU, "Which GPU is it? nvidia-smi shows it."),
  JARS(null, "Which jars are on the class path? \"mvn dependency:tree\" lists them."),
  /** Where a library lies and whether it is searched, which doctor finds out. */
  MACHINE(
      null, "What does \"envmatrix doctor --jar YOUR-JARS\" print in the shell where it fails?");

  private final @Nullable Fact answer;
  private final String text;

  Question(@Nullable Fact answer, String text) {
    this.answer = answer;
    this.text = text;
  }

  public String text() {
    return text;
  }

  /** Those that are still open. */
  static List<Question> about(Explanation one, Environment env) {
    Finding finding = one.findings().get(0);
    List<Question> all = new ArrayList<>(isVague(finding) ? List.of(WHOLE_ERROR) : List.of());
    if (!settlesTheCure(finding) && !env.lacksNvidia()) {
      boolean ofCudnn = Cures.concernsCudnn(env, finding);
      all.addAll(about(one.cause(), finding, ofCudnn));
      if (finding instanceof NotLoaded) {
        all.addAll(ofCudnn ? List.of(CUDA, CUDNN, MACHINE) : List.of(CUDA, MACHINE));
        env.table().ifPresent(known -> all.add(BINDING_VERSION));
      }
    }
    all.removeIf(question -> question.answer != null && env.has(question.answer));
    return all;
  }

  /** Whether it comes from no message at all, or from one that follows any failure. */
  private static boolean isVague(Finding finding) {
    return finding instanceof Unmet
        || (finding instanceof NotLoaded vague && vague.hint() != NotLoaded.Hint.IMPORT_NOT_FOUND);
  }

  private static boolean settlesTheCure(Finding finding) {
    return finding instanceof Unmet
        || finding instanceof RunFinding
        || finding instanceof JarFinding.MissingArtifact
        || finding instanceof JarFinding.CpuBuild;
  }

  private static List<Question> about(Cause cause, Finding finding, boolean ofCudnn) {
    return switch (cause) {
      case LIBRARY_NOT_ON_PATH -> List.of(MACHINE);
      case LIBRARY_VERSION_MISMATCH -> List.of(ofCudnn ? CUDNN : CUDA);
      case LIBRARY_MISSING -> finding instanceof JarFinding ? List.of(JARS) : List.of();
      case SYMBOL_MISSING ->
          LoadChecks.isOfDriver(finding) ? List.of(DRIVER) : List.of(CUDA, MACHINE);
      case NATIVES_MISSING, BINDING_VERSION_CONFLICT -> List.of(JARS);
      case DRIVER_TOO_OLD -> List.of(DRIVER, CUDA);
      case DRIVER_MISSING, NO_DEVICE, PTX_TOO_NEW -> List.of(DRIVER);
      case ARCH_MISMATCH -> ofCudnn ? List.of(GPU, CUDNN) : List.of(GPU);
      case NOT_ENVIRONMENT -> finding instanceof GpuFinding ? List.of(CUDA, DRIVER) : List.of();
      default -> List.of();
    };
  }
}
