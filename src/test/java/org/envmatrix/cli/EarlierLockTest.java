package org.envmatrix.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.envmatrix.run.StoredFormatsTest;
import org.envmatrix.storage.Json;
import org.envmatrix.verdict.Verdict;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A program that names nvcc, which release 0.1.0 never pinned unless it was listed. */
class EarlierLockTest {
  private static final String MATRIX =
      """
      matrix: {cuda: 12.6, jcuda: 12.6.0, workload: app}
      workloads: {app: {source: App.java}}
      """;

  @TempDir Path folder;

  private Workspace withProgram() {
    var user = new Workspace(folder);
    user.write(
        "App.java",
        """
        public class App {
          public static void main(String[] args) throws Exception {
            if (args.length > 0) new ProcessBuilder("nvcc").start();
            jcuda.driver.JCudaDriver.cuInit(0);
          }
        }
        """);
    return user;
  }

  @Test
  void aLockOfThatReleaseStillServes() throws IOException {
    Workspace user = withProgram();
    Path stored = StoredFormatsTest.FORMAT_1.resolve("matrix.lock");
    Path lock = Files.copy(stored, folder.resolve("m.lock"));

    Cli.Outcome outcome = user.run(user.matrix(MATRIX), "--locked");

    assertThat(outcome.err()).contains("earlier envmatrix and does not pin nvcc");
    assertThat(user.verdict()).isInstanceOf(Verdict.Loads.class);
    assertThat(lock).hasSameBinaryContentAs(stored);
  }

  @Test
  void aLaterLockHasToPinIt() throws IOException {
    Workspace user = withProgram();

    Path file = user.write("m.yaml", "matrix: {cuda: 12.6, jcuda: 12.6.0}");
    String stored = Files.readString(StoredFormatsTest.FORMAT_1.resolve("matrix.lock"));
    user.write("m.lock", stored.replace("org.jcuda:jcuda 12.6.0", "unused"));
    assertThat(new Cli().run("lock", file).status()).isZero();

    Cli.Outcome outcome = user.run(user.matrix(MATRIX), "--locked", "--offline");

    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.err()).contains("--locked is set");
  }

  @Test
  void aCellWhoseCudnnThatLockLacksIsSkippedAndStopsNothing() throws IOException {
    var user = new Workspace(folder);
    Path file = user.matrix("matrix: {cuda: 12.6, jcuda: 10.2.0, workload: link-cudnn}");
    assertThat(new Cli().run("lock", file).status()).isZero();
    Path lock = folder.resolve("m.lock");
    var content = Json.MAPPER.readTree(lock.toFile());
    content.path("packages").forEach(pin -> ((ObjectNode) pin).remove("natives"));
    content.withObject("/packages").remove("cudnn 8 for CUDA 12");
    Json.write(lock, content);

    user.run(file, "--locked");

    assertThat(user.verdict()).isInstanceOf(Verdict.Skipped.class);
    assertThat(user.verdict().evidence()).contains("cuDNN", "envmatrix lock");
  }
}
