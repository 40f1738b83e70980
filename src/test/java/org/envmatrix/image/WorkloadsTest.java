package org.envmatrix.image;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.envmatrix.Heavy;
import org.envmatrix.binding.Bindings;
import org.envmatrix.cli.Cli;
import org.envmatrix.results.ResultsFile;
import org.envmatrix.verdict.Cause;
import org.envmatrix.verdict.CellResult;
import org.envmatrix.verdict.Status;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkloadsTest {
  @TempDir Path folder;

  private List<CellResult> run(String matrix) throws IOException {
    Path file = Files.writeString(folder.resolve("matrix.yaml"), "matrix: {" + matrix + "}");
    Files.copy(Path.of("matrix.lock"), folder.resolve("matrix.lock"));
    Path out = folder.resolve("out");
    var outcome = new Cli().run("run", file, "--engine=embedded", "--gpu=none", "--out", out);
    assertThat(out.resolve("results.json")).as(outcome.err()).exists();
    return ResultsFile.read(out.resolve("results.json")).cells();
  }

  @Test
  @Heavy
  void everyWorkloadLoadsWithTheLibrariesThatItIsNamedAfter() throws IOException {
    List<String> workloads = List.copyOf(Bindings.shipped().get("jcuda").workloads().keySet());
    Map<String, CellResult> cells =
        run("cuda: 11.8, jcuda: 11.7.0, workload: " + workloads).stream()
            .collect(toMap(cell -> cell.axes().workload(), cell -> cell));

    assertThat(cells).containsOnlyKeys(workloads);
    cells.forEach(
        (name, cell) -> {
          assertThat(cell.verdict().status()).as(name + cell.verdict()).isEqualTo(Status.LOADS);
          String library = name.replace("link-", "");
          if (library.startsWith("cu")) {
            assertThat(cell.attempt().loaded())
                .anyMatch(file -> file.startsWith("lib" + library + ".so"));
          }
        });
    assertThat(cells.get("driver").attempt().loaded()).containsExactly("libcuda.so");
    assertThat(cells.get("runtime").attempt().loaded()).containsExactly("libcuda.so");
  }

  @Test
  void aLibraryOfAnotherCudaFailsAtLoad() throws IOException {
    assertThat(run("cuda: 11.8, jcuda: 12.6.0, workload: [cublas, link-cublas]"))
        .extracting(cell -> cell.verdict().cause())
        .containsExactly(Cause.LIBRARY_VERSION_MISMATCH, Cause.LIBRARY_VERSION_MISMATCH);
  }

  @Test
  void aClassThatAJCudaLacksIsNothingToTest() throws IOException {
    CellResult cell = run("cuda: 11.8, jcuda: 10.2.0, workload: link-ptxcompiler").get(0);

    assertThat(cell.log()).contains("has no class jcuda.nvptxcompiler.JNvPTXCompiler");
    assertThat(cell.verdict().status()).isEqualTo(Status.SKIPPED);
  }

  @Test
  void theJCudaThatWasBuiltOnANewGlibcFailsOnAnOldOne() throws IOException {
    List<CellResult> cells = run("cuda: 11.8, jcuda: [11.5.2, 11.6.1, 11.6.1b], base: glibc-2.28");

    assertThat(cells)
        .extracting(cell -> cell.verdict().cause())
        .containsExactly(Cause.GLIBC_TOO_OLD, Cause.GLIBC_TOO_OLD, null);
    assertThat(cells.get(2).verdict().status()).isEqualTo(Status.LOADS);
  }
}
