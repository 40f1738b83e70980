package org.envmatrix.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.envmatrix.verdict.Cause;
import org.envmatrix.verdict.Stage;
import org.envmatrix.verdict.Status;
import org.envmatrix.verdict.Verdict;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** One run of many small programs. JCuda 11.8.0 cannot load NVRTC on CUDA 12.6, and 12.6.0 can. */
class ProgramVerdictTest {
  static final Path PROGRAMS = Path.of("src/test/resources/org/envmatrix/cli/programs");

  private static final String ON_BOTH =
      "DriverThenCompiler, FallsBack, DriverAlone, ByReflection, InAFramework";
  private static final String ON_ONE =
      "NeverGetsThere, Usage, NoArgument, LacksAFile, WorkerDies, WaitsForWorker, CannotLinkLater, Chatters, DiesInAFlood, Halts, Hoards, Leaks, Delegates, Fills, TellsSecrets, WritesToItsFolder, NoResource, CatchesNoFile, Exits137, JoinsAll, OwnHandler, OnlyCompiles, DiesFirst, HangsAfterRefusal, AsksVersion, CleansUpOnExit, NamesAnError";

  @TempDir static Path folder;
  private static Workspace user;

  @BeforeAll
  static void run() throws IOException {
    user = new Workspace(folder);
    PathUtils.copyDirectory(PROGRAMS.resolve("verdicts"), folder);
    Files.createDirectories(folder.resolve("work/empty"));
    String entries =
        Stream.of((ON_BOTH + ", " + ON_ONE).split(", "))
            .map(
                name ->
                    "  %s: {source: Cases.java, main: Cases$%1$s, files: work, %s}\n"
                        .formatted(name, options(name)))
            .collect(Collectors.joining());
    String older =
        Stream.of(ON_BOTH.split(", "))
            .map(name -> "{cuda: 12.6, jcuda: 11.8.0, workload: " + name + "}")
            .collect(Collectors.joining(", "));
    String axes = "matrix: {cuda: 12.6, jcuda: 12.6.0, workload: [%s, %s], include: [%s]}\n";
    user.run(
        user.matrix(axes.formatted(ON_BOTH, ON_ONE, older) + "workloads:\n" + entries), "--rerun");
  }

  private static String options(String name) {
    return switch (name) {
      case "Hoards" -> "memory: 256m";
      case "Leaks" -> "jvmArgs: [-Xmx16m]";
      case "FallsBack", "ByReflection", "JoinsAll" -> "libraries: [nvrtc], kernels: false";
      case "HangsAfterRefusal" -> "timeout: 4s";
      case "Fills" -> "tmp: 16m";
      case "TellsSecrets" ->
          "env: {JAVA_TOOL_OPTIONS: -Dtoken=tok-31337, PASSWORD: hunter2, PIN: 771}";
      default -> "libraries: [nvrtc]";
    };
  }

  @ParameterizedTest
  @ValueSource(strings = {"DriverThenCompiler", "FallsBack", "ByReflection", "InAFramework"})
  void aLibraryThatCannotLoadFailsTheProgramsThatUseIt(String name) throws IOException {
    var verdict = (Verdict.Fail) user.verdict("jcuda-11.8.0", name);

    assertThat(verdict.stage()).isEqualTo(Stage.LOAD);
    assertThat(verdict.cause()).isEqualTo(Cause.LIBRARY_VERSION_MISMATCH);
    assertThat(user.verdict("jcuda-12.6.0", name).status()).isEqualTo(Status.LOADS);
  }

  @Test
  void aLibraryThatOnlyAnUncalledMethodUsesDoesNot() throws IOException {
    assertThat(user.verdict("jcuda-11.8.0", "DriverAlone"))
        .isEqualTo(new Verdict.Loads("jcuda.CudaException: CUDA_ERROR_STUB_LIBRARY"));
  }

  @ParameterizedTest
  @CsvSource({
    "NeverGetsThere, skipped, without using CUDA",
    "Usage, error, usage: Usage SIZE",
    "NoArgument, error, ArrayIndexOutOfBoundsException",
    "LacksAFile, error, weights.bin",
    "NoResource, fail, NullPointerException",
    "CatchesNoFile, fail, exit status 1",
    "CleansUpOnExit, error, status 3",
    "NamesAnError, fail, cudaSuccess",
    "OnlyCompiles, skipped, kernels: false",
    "DiesFirst, fail, NumberFormatException",
    "HangsAfterRefusal, loads, time limit",
    "AsksVersion, loads, too old",
    "Exits137, error, signal 9",
    "JoinsAll, loads,",
    "OwnHandler, fail, cuGone",
    "Halts, loads,",
    "WorkerDies, loads, NoSuchElementException",
    "DiesInAFlood, error, NumberFormatException",
    "CannotLinkLater, fail, cuGone",
    "Hoards, fail, OutOfMemoryError",
    "Leaks, fail, OutOfMemoryError",
    "Delegates, error, libcuda.so.1 in a child process",
    "Fills, fail, No space left in /tmp",
    "WaitsForWorker, loads, CUDA_ERROR_STUB_LIBRARY",
    "Chatters, loads,",
    "WritesToItsFolder, loads, CUDA_ERROR_STUB_LIBRARY"
  })
  void theVerdictRestsOnWhatTheProcessDid(String name, String status, String evidence)
      throws IOException {
    Verdict verdict = user.verdict(name);

    assertThat(verdict.status().word()).as(verdict + user.cell(name).log()).isEqualTo(status);
    if (evidence == null) {
      assertThat(verdict.evidence()).isNull();
    } else {
      assertThat(verdict.evidence()).contains(evidence);
    }
  }

  @Test
  void noValueOfEnvReachesAnyFile() throws IOException {
    assertThat(user.cell("TellsSecrets").log()).contains("Picked up JAVA_TOOL_OPTIONS: [hidden]");
    assertThat(user.verdict("TellsSecrets").evidence()).endsWith("refused: [hidden]");
    try (Stream<Path> files = Files.walk(user.out())) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        assertThat(file).content().doesNotContain("tok-31337", "hunter2", "PIN=771");
      }
    }
  }

  @Test
  void theSettingsOfAWorkloadAreRecordedAsADigest() throws IOException {
    assertThat(user.cell("jcuda-11.8.0", "FallsBack").origin().settings())
        .isEqualTo(user.cell("jcuda-12.6.0", "FallsBack").origin().settings())
        .isNotEqualTo(user.cell("Usage").origin().settings());
  }
}
