package org.envmatrix.matrix;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An entry of {@code workloads:}.
 *
 * @param files what is copied into the working folder
 */
public record UserProgram(
    LocalFiles sources,
    LocalFiles classPath,
    LocalFiles files,
    EntryPoint entryPoint,
    Options options) {

  /**
   * How the program is run, wherever its classes come from.
   *
   * @param libraries the CUDA libraries that its cells get; null to infer them from its classes
   * @param kernels false for a program that only queries, copies or compiles
   */
  public record Options(
      @Nullable List<String> libraries,
      List<String> args,
      List<String> jvmArgs,
      Map<String, String> env,
      boolean kernels,
      OwnLimits limits) {

    public Options with(List<String> otherJvmArgs, Map<String, String> otherEnv) {
      return new Options(libraries, args, otherJvmArgs, otherEnv, kernels, limits);
    }
  }
}
