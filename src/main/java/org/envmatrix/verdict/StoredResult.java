package org.envmatrix.verdict;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import org.envmatrix.matrix.Cell;
import org.jspecify.annotations.Nullable;

/**
 * One cell of results.json, field by field. People remove logs and the like before they share a
 * file, so whatever no verdict depends on may be absent.
 */
public record StoredResult(
    @Nullable String id,
    Cell axes,
    Status status,
    @Nullable Checked checked,
    @Nullable Stage stage,
    @Nullable Cause cause,
    @Nullable String evidence,
    @Nullable String remedy,
    @Nullable String needsDriver,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) @JsonSetter(nulls = Nulls.AS_EMPTY)
        List<JsonNode> findings,
    @Nullable Long kernels,
    @Nullable TestCounts tests,
    @JsonSetter(nulls = Nulls.AS_EMPTY, contentNulls = Nulls.FAIL) List<String> loaded,
    @Nullable String image,
    Host host,
    boolean cached,
    long millis,
    @JsonSetter(nulls = Nulls.AS_EMPTY) String date,
    @JsonSetter(nulls = Nulls.AS_EMPTY) String log,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) @JsonSetter(nulls = Nulls.AS_EMPTY) String file,
    @JsonInclude(JsonInclude.Include.NON_EMPTY)
        @JsonSetter(nulls = Nulls.AS_EMPTY, contentNulls = Nulls.FAIL)
        Map<String, String> local,
    @Nullable String settings,
    @JsonInclude(JsonInclude.Include.NON_EMPTY)
        @JsonSetter(nulls = Nulls.AS_EMPTY, contentNulls = Nulls.FAIL)
        Map<String, String> builtWith) {

  static StoredResult of(CellResult result) {
    Verdict verdict = result.verdict();
    Attempt attempt = result.attempt();
    return new StoredResult(
        result.id(),
        result.axes(),
        verdict.status(),
        verdict instanceof Verdict.Pass pass ? pass.checked() : null,
        verdict instanceof Verdict.Fail fail ? fail.stage() : null,
        verdict.cause(),
        verdict.evidence(),
        verdict.remedy(),
        verdict.needsDriver(),
        verdict.findings().stream().<JsonNode>map(Finding::json).toList(),
        attempt.kernels(),
        attempt.tests(),
        attempt.loaded(),
        attempt.image(),
        result.host(),
        attempt.cached(),
        attempt.millis(),
        attempt.date(),
        attempt.log(),
        result.origin().file(),
        result.origin().local(),
        result.origin().settings(),
        result.origin().builtWith());
  }

  public CellResult result() {
    var attempt = new Attempt(date, cached, millis, image, loaded, log, tests, kernels);
    return new CellResult(
        axes, verdict(), host, attempt, new Origin(file, local, settings, builtWith));
  }

  private Verdict verdict() {
    String why = requireNonNullElse(evidence, "");
    String cure = requireNonNullElse(remedy, "");
    return switch (status) {
      case PASS -> new Verdict.Pass(requireNonNullElse(checked, Checked.EXIT_STATUS));
      case LOADS -> new Verdict.Loads(evidence);
      case FAIL ->
          new Verdict.Fail(
              requireNonNullElse(stage, Stage.LOAD),
              requireNonNullElse(cause, Cause.UNKNOWN),
              why,
              cure,
              needsDriver,
              findings.stream().flatMap(json -> FindingFields.read(json).stream()).toList());
      case SKIPPED -> new Verdict.Skipped(why);
      case ERROR -> new Verdict.Errored(why, cure);
    };
  }
}
