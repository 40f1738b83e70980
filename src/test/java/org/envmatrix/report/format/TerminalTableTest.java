package org.envmatrix.report.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.envmatrix.report.Samples.cell;
import static org.envmatrix.report.Samples.mismatch;
import static org.envmatrix.report.Samples.result;
import static org.envmatrix.report.Samples.results;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.envmatrix.matrix.Axis;
import org.envmatrix.matrix.Cell;
import org.envmatrix.report.Samples;
import org.envmatrix.results.Results;
import org.envmatrix.verdict.Cause;
import org.envmatrix.verdict.CellResult;
import org.envmatrix.verdict.Checked;
import org.envmatrix.verdict.Explanation;
import org.envmatrix.verdict.Host;
import org.envmatrix.verdict.Stage;
import org.envmatrix.verdict.Verdict;
import org.junit.jupiter.api.Test;

class TerminalTableTest {
  private static final Results MIXED =
      results(
          result(
              cell("12.10", "12.6.0", "link"),
              new Verdict.Fail(
                  Stage.MODULE, new Explanation(Cause.PTX_TOO_NEW, "222", "Update.", "580"))),
          result(
              cell("12.9", "12.6.0", "link"), new Verdict.Pass(Checked.SYMBOLS), Samples.GPU, true),
          result(cell("12.9", "11.8.0", "link"), mismatch("no library", "Use 12.")),
          result(cell("13.0", "11.8.0", "link"), new Verdict.Skipped("No such jar.")),
          result(cell("13.0", "12.6.0", "link"), new Verdict.Errored("Disk full.", "Free some.")));

  @Test
  void fortyCellsFitOneScreen() {
    Results results =
        Samples.product(
            List.of("10.2", "11.8", "12.0", "12.6", "13.0"),
            List.of("10.2.0", "11.8.0", "12.0.0", "12.6.0"),
            List.of("vector-add", "link"));
    assertThat(plain(results))
        .isEqualTo(
            """
            Sample (Java 17, base glibc-2.34)

            vector-add  JCuda 10.2.0  JCuda 11.8.0  JCuda 12.0.0  JCuda 12.6.0
            CUDA 10.2   loads         FAIL [1]      FAIL [1]      FAIL [1]
            CUDA 11.8   FAIL [1]      loads         FAIL [1]      FAIL [1]
            CUDA 12.0   FAIL [1]      FAIL [1]      loads         loads
            CUDA 12.6   FAIL [1]      FAIL [1]      loads         loads
            CUDA 13.0   FAIL [1]      FAIL [1]      FAIL [1]      FAIL [1]

            link        JCuda 10.2.0  JCuda 11.8.0  JCuda 12.0.0  JCuda 12.6.0
            CUDA 10.2   loads         FAIL [1]      FAIL [1]      FAIL [1]
            CUDA 11.8   FAIL [1]      loads         FAIL [1]      FAIL [1]
            CUDA 12.0   FAIL [1]      FAIL [1]      loads         loads
            CUDA 12.6   FAIL [1]      FAIL [1]      loads         loads
            CUDA 13.0   FAIL [1]      FAIL [1]      FAIL [1]      FAIL [1]

            [1] library-version-mismatch at stage load (28 cells; matrix.md has each)
                For CUDA 10.2, JCuda 11.8.0, vector-add and 1 more:
                libnvrtc.so.11.8: not found
                Remedy: Leave CUDA 10.2.
            loads: worked up to the point where a GPU is needed. Not a pass.

            JCuda 10.2.0 loads on CUDA 10.2; fails on 11.8, 12.0, 12.6 and 13.0.
            JCuda 11.8.0 loads on CUDA 11.8; fails on 10.2, 12.0, 12.6 and 13.0.
            JCuda 12.0.0 loads on CUDA 12.0 and 12.6; fails on 10.2, 11.8 and 13.0.
            JCuda 12.6.0 loads on CUDA 12.0 and 12.6; fails on 10.2, 11.8 and 13.0.
            40 cells: 0 pass, 12 loads, 28 fail.
            Verdicts hold for Linux x86-64 with no GPU (embedded engine).
            Rerun one cell: run m.yaml --rerun --only cuda=10.2 --only jcuda=11.8.0 --only workload=vector-add
            """);
  }

  @Test
  void everyOutcomeHasWordsOfItsOwn() {
    assertThat(plain(MIXED))
        .contains(
            """
            CUDA 12.9   FAIL [1]                 pass (linking checked)*
            CUDA 12.10  -                        needs driver 580 [2]
            CUDA 13.0   skipped [3]              error [4]
            """,
            "says nothing about compatibility",
            "* reused from an earlier run (1 cell)",
            "NVIDIA H100, driver 570.1",
            "--only cuda=13.0 --only jcuda=12.6.0");
  }

  @Test
  void colourAddsNothingButColour() {
    String coloured = TerminalTable.render(MIXED, true, 80, "run m.yaml");
    assertThat(coloured).contains("\033[31mFAIL");
    assertThat(coloured.replaceAll("\033\\[[0-9;]*m", "")).isEqualTo(plain(MIXED));
  }

  @Test
  void aWideMatrixKeepsEveryCellWithinTheWidth() {
    Results wide =
        Samples.product(
            IntStream.range(0, 12).mapToObj(i -> "12." + i).toList(),
            IntStream.range(0, 22).mapToObj(i -> "11." + i + ".0").toList(),
            List.of("link"));
    assertFits(plain(wide), "FAIL", 264);
  }

  @Test
  void thirtyWorkloadsAreThirtyRowsOfOneTable() {
    List<CellResult> cells = new ArrayList<>();
    for (String cuda : List.of("11.8", "12.0", "12.6", "12.9", "13.0")) {
      for (int i = 0; i < 30; i++) {
        cells.add(
            result(
                cell(cuda, "12.6.0", "samples.JCudaSample" + i),
                cuda.startsWith("12") ? new Verdict.Pass(Checked.EXIT_STATUS) : Samples.FAIL));
      }
    }
    String table = plain(results(cells.toArray(CellResult[]::new)));
    assertFits(table, "samples.JCudaSample\\d+  ", 30);
    assertThat(table)
        .contains(
            "pass (exit code 0): the program",
            "Works on CUDA 12.0, 12.6 and 12.9; fails on 11.8 and 13.0.");
  }

  @Test
  void aCrowdedTableShortensNoToolkitAndSaysSo() {
    List<String> cudas = List.of("12.0", "12.1", "12.2", "12.3", "12.4", "12.5", "12.6");
    CellResult[] cells =
        Samples.product(cudas, List.of("12.6.0"), List.of("a", "b", "c", "d", "e")).cells().stream()
            .map(cell -> Samples.with(cell, "loaded", "libcuda.so"))
            .toArray(CellResult[]::new);
    assertThat(plain(results(cells)))
        .containsPattern("\ne +(loads~ *){7}\n")
        .contains("~ stands for \"no toolkit\"", "no toolkit: mapped no library");
  }

  @Test
  void aCrowdedTableSaysOnceBelowEachPanelHowItsPassesWereChecked() {
    List<CellResult> cells = new ArrayList<>();
    for (String version : List.of("11.0.0", "11.1.1", "11.2.0", "11.8.0", "12.0.0", "12.6.0")) {
      for (String cuda : List.of("12.0", "12.6")) {
        cells.add(result(cell(cuda, version, "gemm"), Samples.PASS));
        cells.add(result(cell(cuda, version, "link"), new Verdict.Pass(Checked.SYMBOLS)));
      }
    }
    assertThat(plain(results(cells.toArray(CellResult[]::new))))
        .containsPattern("(pass *){6}\nEach pass: numbers checked.\n\n")
        .containsPattern("(pass *){6}\nEach pass: linking checked.\n\n");
  }

  @Test
  void eachBindingHasItsOwnTable() {
    Cell convolution = Cell.of("12.6", "onnxruntime", "1.20.0").with(Axis.WORKLOAD, "conv");
    String table =
        plain(
            results(
                result(cell("12.6", "12.6.0", "link"), Samples.PASS),
                result(convolution.with(Axis.CUDNN, "8"), Samples.FAIL),
                result(convolution.with(Axis.CUDNN, "9"), Samples.PASS)));
    assertThat(table)
        .contains(
            "ONNX Runtime 1.20.0 (conv, Java 17, base glibc-2.34)",
            "JCuda (link, Java 17, base glibc-2.34)",
            "JCuda 12.6.0 works on CUDA 12.6.",
            "--only cuda=12.6 --only onnxruntime=1.20.0 --only cudnn=8 --only workload=conv");
  }

  @Test
  void allSixAxesCanVary() {
    CellResult[] cells =
        IntStream.range(0, 64)
            .mapToObj(
                i ->
                    Cell.of("12." + (i & 1), "jcuda", "12.0." + (i & 2))
                        .with(Axis.WORKLOAD, "work" + (i & 4))
                        .with(Axis.JAVA, "1" + (i & 8))
                        .with(Axis.BASE, "base" + (i & 16))
                        .with(Axis.FAULT, "fault" + (i & 32)))
            .map(cell -> result(cell, mismatch("gone", "Install it.")))
            .toArray(CellResult[]::new);
    String table = plain(results(cells));
    assertFits(table, "FAIL", 64);
    assertThat(table).contains("work4, Java 18, base base16, fault fault32", "--only fault=fault0");
  }

  @Test
  void aRunOnAGpuOutranksLoads() {
    Cell cell = cell("12.6", "12.6.0", "link");
    String table =
        plain(
            results(
                result(cell, new Verdict.Pass(Checked.CPU)),
                result(cell, new Verdict.Loads(), new Host("embedded", null, null), false)));
    assertThat(table).contains("pass (numbers checked)", "1 cell: 1 pass.").doesNotContain("loads");
  }

  @Test
  void hostsThatDisagreeAreShownDisagreeing() {
    Cell cell = cell("12.6", "12.6.0", "link");
    String table =
        plain(
            results(
                result(cell, new Verdict.Pass(Checked.CPU)),
                result(cell, mismatch("gone", ""), Samples.OLD_GPU, false)));
    assertThat(table).contains("hosts disagree [1]", "on Tesla T4", "0 pass");
  }

  @Test
  void textFromLogsCannotControlTheTerminalOrTheShell() {
    Verdict verdict = mismatch("\033[2Ja\rb\033]0;c\007\u009b\u202e", "d\be");
    assertThat(plain(results(result(cell("12.6", "12.6.0", "it's $(x)"), verdict))))
        .doesNotContainPattern("[\\p{Cc}\\p{Cf}&&[^\n]]")
        .contains("a b", "--only 'workload=it'\\''s $(x)'");
  }

  @Test
  void resultsWithoutCellsSayThatNothingWasTested() {
    assertThat(plain(results())).contains("0 cells", "Nothing was tested.");
  }

  private static void assertFits(String table, String mark, int count) {
    assertThat(Pattern.compile(mark).matcher(table).results()).hasSize(count);
    assertThat(table.lines().filter(line -> !line.startsWith("Rerun")))
        .allMatch(line -> line.length() <= 80);
  }

  private static String plain(Results results) {
    return TerminalTable.render(results, false, 80, "run m.yaml");
  }
}
