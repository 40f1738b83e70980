package org.envmatrix.results;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.envmatrix.InputException;
import org.envmatrix.matrix.Axis;
import org.envmatrix.matrix.Cell;
import org.envmatrix.storage.Json;
import org.envmatrix.verdict.Attempt;
import org.envmatrix.verdict.Cause;
import org.envmatrix.verdict.CellResult;
import org.envmatrix.verdict.Checked;
import org.envmatrix.verdict.Explanation;
import org.envmatrix.verdict.Host;
import org.envmatrix.verdict.Origin;
import org.envmatrix.verdict.Stage;
import org.envmatrix.verdict.Status;
import org.envmatrix.verdict.TestCounts;
import org.envmatrix.verdict.TestResult;
import org.envmatrix.verdict.TestResult.Outcome;
import org.envmatrix.verdict.Verdict;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResultsFileTest {
  private static final Results RESULTS =
      new Results(
          "Café",
          "m.yaml",
          List.of(
              cell(
                  "12.10",
                  new Verdict.Fail(
                      Stage.MODULE, new Explanation(Cause.PTX_TOO_NEW, "222", "Update.", "580"))),
              cell("12.0", new Verdict.Pass(Checked.EXIT_STATUS)),
              cell("12.1", new Verdict.Loads()),
              cell("12.2", new Verdict.Skipped("No such jar.")),
              cell("12.3", new Verdict.Errored("Disk full.", "Free some.")),
              cell("12.4", new Verdict.Loads("java.lang.IllegalStateException: no device"))));

  private Path file;

  @BeforeEach
  void write(@TempDir Path folder) throws IOException {
    file = folder.resolve("results.json");
    ResultsFile.write(RESULTS, file);
  }

  @Test
  void everyStatusSurvivesTheRoundTrip() {
    assertThat(ResultsFile.read(file)).isEqualTo(RESULTS);
  }

  @Test
  void aCellIsFlatAndUsesTheWordsThatUsersSee() throws IOException {
    var cell = Json.MAPPER.readTree(file.toFile()).path("cells").get(0);
    assertThat(cell.path("id").asText())
        .isEqualTo("cuda-12.10_jcuda-12.6.0_link_java-17_glibc-2.34");
    assertThat(cell.path("cause").asText()).isEqualTo("ptx-too-new");
    assertThat(cell.path("host").path("gpu").isNull()).isTrue();
    assertThat(cell.at("/tests/each/1/outcome").asText()).isEqualTo("needs-gpu");
  }

  @Test
  void aByteOrderMarkAndFieldsFromALaterReleaseChangeNothing() throws IOException {
    Files.writeString(
        file, "\uFEFF" + Files.readString(file).replace("\"cached\"", "\"new\": [1], \"cached\""));
    assertThat(ResultsFile.read(file)).isEqualTo(RESULTS);
  }

  @Test
  void aFileCutOffAnywhereIsRefused() throws IOException {
    String whole = Files.readString(file).strip();
    for (int length = 1; length < whole.length(); length += 7) {
      Files.writeString(file, whole.substring(0, length));
      assertThatThrownBy(() -> ResultsFile.read(file))
          .isInstanceOf(InputException.class)
          .hasMessageContaining("cut off");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "'\"formatVersion\": 1', '\"formatVersion\": 2', Upgrade envmatrix",
    "'\"NVIDIA H100\"', null, cell 2 claims a pass",
    "'\"libnvrtc.so.12\"', null, cell 1 is damaged",
    "'\"outcome\"', '\"end\"', cell 1 is damaged",
    "'\"A.a\"', null, cell 1 is damaged",
    "formatVersion, lockVersion, not a results file",
    "ptx-too-new, ptx-too-odd, cell 1 has the unknown value",
    "'\"status\"', '\"state\"', cell 1 lacks",
    "'\"12.0\"', '\"../12.0\"', cell 2 has no valid",
    "'\"12.10\"', 12.10, cell 1 has no valid",
    "'\"12.1\"', '\"12.10\"', cell 3 repeats"
  })
  void aFileThatCannotBeTrustedIsRefused(String right, String wrong, String message)
      throws IOException {
    Files.writeString(file, Files.readString(file).replace(right, wrong));
    assertThatThrownBy(() -> ResultsFile.read(file))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(message);
  }

  private static CellResult cell(String cuda, Verdict verdict) {
    return new CellResult(
        Cell.of(cuda, "jcuda", "12.6.0").with(Axis.WORKLOAD, "link"),
        verdict,
        new Host("docker", verdict.status() == Status.PASS ? "NVIDIA H100" : null, null),
        new Attempt(
            "2027-01-01T00:00:00Z",
            true,
            130,
            "sha256:00",
            List.of("libnvrtc.so.12"),
            "a\033\nb",
            TestCounts.of(
                List.of(
                    new TestResult("A.a", Outcome.PASSED, 2L),
                    new TestResult("A.a", Outcome.NEEDS_GPU, null))),
            verdict.status() == Status.PASS ? 5_000_000_000L : null),
        Origin.UNKNOWN.inFile("m.yaml"));
  }
}
