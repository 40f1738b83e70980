package org.envmatrix.report.folder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.envmatrix.report.Samples.cell;
import static org.envmatrix.report.Samples.mismatch;
import static org.envmatrix.report.Samples.result;
import static org.envmatrix.report.Samples.results;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.envmatrix.results.ResultsFile;
import org.envmatrix.verdict.CellResult;
import org.envmatrix.verdict.Checked;
import org.envmatrix.verdict.Verdict;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportsTest {
  private static final CellResult GOOD =
      result(cell("12.6", "12.6.0", "link"), new Verdict.Pass(Checked.SYMBOLS));
  private static final CellResult BAD =
      result(
          cell("11.8", "12.6.0", "link"),
          mismatch("version `GLIBC_2.34'\n# <b>", "Use <b>*x*</b> [a](b) | $y$"));

  @TempDir Path folder;

  @Test
  void aSecondRunRemovesOnlyTheFirstRunsLogs() throws IOException {
    Reports.write(results(GOOD, BAD), folder);
    Path usersCopy = Files.copy(log(BAD), folder.resolve("logs/" + BAD.id() + ".old.log"));

    Reports.write(results(GOOD), folder);

    assertThat(log(BAD)).doesNotExist();
    assertThat(usersCopy).exists();
    assertThat(log(GOOD)).hasContent(GOOD.log());
    assertThat(ResultsFile.read(folder.resolve("results.json"))).isEqualTo(results(GOOD));
  }

  @Test
  void aDamagedEarlierResultsFileIsReplaced() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("results.json"),
            "{\n  \"formatVersion\": 1,\n  \"name\": \"m\", \"file\": \"m.yaml\", \"cells\": [{");
    Reports.write(results(GOOD), folder);
    assertThat(ResultsFile.read(file)).isEqualTo(results(GOOD));
  }

  @Test
  void markdownLinksToLogsAndKeepsTextAsText() throws IOException {
    Reports.write(results(GOOD, BAD), folder);
    assertThat(Files.readString(folder.resolve("matrix.md")))
        .contains(
            "|  | JCuda 12.6.0 |\n| --- | --- |\n",
            "| **CUDA 12.6** | ✅ [pass (linking checked)](logs/" + GOOD.id() + ".log) |",
            "- `` version `GLIBC_2.34' # <b> ``\n",
            "Use \\<b\\>\\*x\\*\\</b\\> \\[a\\](b) \\| \\$y\\$",
            "Verdicts hold for Linux x86-64 with NVIDIA H100, driver 570.1");
  }

  private Path log(CellResult cell) {
    return folder.resolve("logs/" + cell.id() + ".log");
  }
}
