package org.envmatrix.run.judge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.envmatrix.engine.Observation;
import org.envmatrix.image.plan.Program;
import org.envmatrix.verdict.CellResult;
import org.envmatrix.verdict.TestResult;
import org.envmatrix.verdict.Verdict;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Judges what the programs in programs/ printed on a GPU, as {@link Recorder} wrote it down. */
class RecordedOnAGpuTest {
  private static final Path FOLDER = Path.of("src/test/resources/org/envmatrix/run/judge");

  private static final Map<String, CellResult> RESULTS = new HashMap<>();

  private static JsonNode matrix() throws IOException {
    return new YAMLMapper().readTree(FOLDER.resolve("programs/matrix.yaml").toFile());
  }

  @BeforeAll
  static void judge() throws IOException, InterruptedException {
    JsonNode workloads = matrix().path("workloads");
    for (String cell :
        StringUtils.splitByWholeSeparator(
            Files.readString(FOLDER.resolve("recorded.txt")), "=== ")) {
      String[] parts = cell.split("[ \n]", 3);
      JsonNode entry = workloads.path(parts[0]);
      Program program =
          entry.isMissingNode()
              ? Runs.builtIn()
              : Runs.usersProgram(Map.of(), entry.path("kernels").asBoolean(true));
      var seen =
          new Observation(Observation.Ending.EXITED, Integer.parseInt(parts[1]), parts[2], 1);
      // Only each cell's first JVM is recorded. The one that halts needs a second, for its classes.
      var run =
          FollowUps.after(
              seen,
              Runs.setting(Runs.GPU, program),
              any -> Runs.reporting(Observation.Ending.EXITED, 0, "ended;checks-done", ""));
      RESULTS.put(parts[0], new Judge(run).result("", "", false));
    }
  }

  static Stream<JsonNode> expectations() throws IOException {
    return matrix().path("expect").valueStream();
  }

  @ParameterizedTest
  @MethodSource("expectations")
  void eachProgramHasTheVerdictThatItsMatrixExpects(JsonNode expected) {
    Verdict verdict = RESULTS.get(expected.path("workload").asText()).verdict();

    assertThat(verdict.status().word())
        .as("%s", verdict)
        .isEqualTo(expected.path("status").asText());
    if (expected.has("cause")) {
      assertThat(verdict.cause().word()).isEqualTo(expected.path("cause").asText());
    }
  }

  @Test
  void aGpuWithoutEnoughMemoryIsTheHostsTrouble() {
    assertThat(RESULTS.get("gets-no-memory").verdict()).isInstanceOf(Verdict.Errored.class);
  }

  @ParameterizedTest
  @CsvSource({
    "good, 1",
    "runs-graph, 2",
    "only-captures, 0",
    "through-jna, 1",
    "suite, 2",
    "runtime, 0"
  })
  void theKernelsAreCounted(String workload, long kernels) {
    assertThat(RESULTS.get(workload).attempt().kernels()).isEqualTo(kernels);
  }

  @Test
  void soAreThoseOfEachTest() {
    assertThat(RESULTS.get("suite").attempt().tests().each())
        .extracting(TestResult::name, TestResult::kernels)
        .containsExactlyInAnyOrder(
            tuple("KernelsTest.launchesTwo", 2L), tuple("KernelsTest.launchesNone", 0L));
  }
}
