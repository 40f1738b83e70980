package org.envmatrix.verdict;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.envmatrix.Records;
import org.envmatrix.storage.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds for every kind of finding, also for one that is added later. */
class FindingTest {
  static Stream<Finding> oneOfEachKind() {
    return FindingFields.kinds(Finding.class)
        .map(type -> (Finding) Records.make(type, FindingTest::sample));
  }

  private static Object sample(RecordComponent field) {
    Class<?> type = field.getType();
    if (type.isEnum()) {
      return type.getEnumConstants()[1];
    }
    return Map.of(
            String.class,
            "private",
            List.class,
            List.of("private", "b"),
            boolean.class,
            true,
            int.class,
            7,
            long.class,
            8L << 30)
        .get(type);
  }

  @ParameterizedTest
  @MethodSource("oneOfEachKind")
  void itIsReadBackAsItWasStored(Finding finding) throws IOException {
    assertThat(FindingFields.read(Json.MAPPER.readTree(Json.bytes(finding)))).contains(finding);
  }

  @ParameterizedTest
  @MethodSource("oneOfEachKind")
  void noFieldEscapesAnEdit(Finding finding) {
    var failure = new Verdict.Fail(Stage.RUN, Cause.UNKNOWN, "", "", null, List.of(finding));

    Verdict edited = failure.edited(text -> text.replace("private", "[hidden]"));

    assertThat(new String(Json.bytes(edited.findings()), UTF_8))
        .contains("[hidden]")
        .doesNotContain("private");
    assertThat(finding.evidence()).isNotBlank();
  }

  /** The names are those of a stored format, so this also notices a record that is renamed. */
  @ParameterizedTest
  @MethodSource("oneOfEachKind")
  void theManualNamesItAndItsFields(Finding finding) throws IOException {
    String kind = "| `" + FindingFields.kind(finding.getClass()) + "` |";
    String row =
        Files.readAllLines(Path.of("docs/findings.md")).stream()
            .filter(line -> line.startsWith(kind))
            .findFirst()
            .orElse("");

    assertThat(row)
        .as(kind)
        .contains(
            Stream.of(finding.getClass().getRecordComponents())
                .map(field -> "`" + field.getName() + "`")
                .toList());
  }

  @Test
  void emptyFieldsAreLeftOut() {
    assertThat(
            new String(Json.bytes(new LoadFinding.MissingLibrary("libz.so.1", List.of())), UTF_8))
        .isEqualTo("{\"kind\":\"missing-library\",\"name\":\"libz.so.1\"}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"kind\": \"moon-phase\"}",
        "{\"kind\": \"driver-error\", \"reason\": \"asleep\"}",
        "{\"kind\": \"driver-error\"}",
        "{\"kind\": \"driver-error\", \"reason\": \"\"}",
        "7",
        "null"
      })
  void whatOnlyALaterReleaseKnowsIsPassedOver(String json) throws IOException {
    assertThat(FindingFields.read(Json.MAPPER.readTree(json))).isEmpty();
  }

  @Test
  void aCaveatIsWordedForOneReleaseOrForAll() {
    var need = new Unmet(Unmet.Rule.SOME_FUNCTIONS, "JCuda 11.8.0", "11.2", "", "", "", "");

    assertThat(need.evidence()).startsWith("CUDA 11.2 lacks some functions of JCuda 11.8.0;");
    assertThat(need.inGeneral()).startsWith("This CUDA lacks some functions of this release;");
  }
}
