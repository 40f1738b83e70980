package org.envmatrix.report;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.compress.archivers.examples.Expander;
import org.envmatrix.Word;
import org.envmatrix.matrix.Axis;
import org.envmatrix.matrix.Cell;
import org.envmatrix.results.Results;
import org.envmatrix.storage.Json;
import org.envmatrix.verdict.Attempt;
import org.envmatrix.verdict.Cause;
import org.envmatrix.verdict.CellResult;
import org.envmatrix.verdict.Checked;
import org.envmatrix.verdict.Explanation;
import org.envmatrix.verdict.Host;
import org.envmatrix.verdict.Origin;
import org.envmatrix.verdict.Stage;
import org.envmatrix.verdict.StoredResult;
import org.envmatrix.verdict.TestCounts;
import org.envmatrix.verdict.TestResult;
import org.envmatrix.verdict.Verdict;

/** Results for the renderers, which are made up unless they say otherwise. */
public final class Samples {
  public static final Host GPU = new Host("docker", "NVIDIA H100", "570.1");
  public static final Host OLD_GPU = new Host("kubernetes", "Tesla T4", "535.2", "old");
  public static final Host NO_GPU = new Host("embedded", null, null);
  public static final Verdict PASS = new Verdict.Pass(Checked.CPU);
  public static final Verdict FAIL = mismatch("libnvrtc.so.12: not found", "Use CUDA 12.");

  /** Eight real results of release 0.1.0 on an H100, from compatibility.yaml. */
  public static final Path H100 = Path.of("src/test/resources/org/envmatrix/report/h100.json");

  private Samples() {}

  /** Unpacks a real output folder of release 0.1.0, from more.yaml on a host without a GPU. */
  public static Path releasedFolder(Path target) throws IOException {
    new Expander()
        .expand("zip", H100.resolveSibling("release-0.1.0.zip"), Files.createDirectories(target));
    return target;
  }

  public static Cell cell(String cuda, String jcuda, String workload) {
    return Cell.of(cuda, "jcuda", jcuda).with(Axis.WORKLOAD, workload);
  }

  public static CellResult result(Cell cell, Verdict verdict) {
    return result(cell, verdict, GPU, false);
  }

  public static CellResult result(Cell cell, Verdict verdict, Host host, boolean cached) {
    return new CellResult(
        cell,
        verdict,
        host,
        new Attempt(
            "", cached, 1, null, List.of("libnvrtc.so.12"), "log of " + cell.id(), null, null),
        Origin.UNKNOWN.inFile("m.yaml"));
  }

  /** The same result with another value in one of its fields, named as in results.json. */
  public static CellResult with(CellResult result, String field, Object value) {
    ObjectNode json = Json.MAPPER.valueToTree(result);
    Object stored =
        switch (field) {
          case "loaded" -> List.of(value);
          case "local" -> Map.of("jcuda/local/jcuda.jar", value);
          default -> value;
        };
    json.set(field, Json.MAPPER.valueToTree(stored));
    return Json.MAPPER.convertValue(json, StoredResult.class).result();
  }

  /** Every kind of square, from three hosts. */
  public static Results everyKind() {
    var newer =
        new Explanation(Cause.PTX_TOO_NEW, "CUDA_ERROR_UNSUPPORTED_PTX_VERSION", "Update.", "580");
    var symbol =
        new Explanation(Cause.SYMBOL_MISSING, "undefined symbol: nvrtcGetNVVM", "Use 11.8.");
    return results(
        result(cell("12.0", "12.6.0", "vector-add"), PASS),
        result(cell("12.0", "12.6.0", "vector-add"), new Verdict.Loads(), NO_GPU, false),
        result(cell("12.0", "12.6.0", "link"), new Verdict.Pass(Checked.SYMBOLS)),
        result(
            Cell.of("12.0", "jcuda", "12.6.0")
                .with(Axis.WORKLOAD, "link")
                .with(Axis.FAULT, "hidden-library"),
            FAIL),
        result(cell("12.4", "12.6.0", "vector-add"), PASS),
        result(
            cell("12.4", "12.6.0", "vector-add"), new Verdict.Errored("Busy.", ""), OLD_GPU, false),
        result(cell("12.6", "12.6.0", "vector-add"), PASS),
        result(
            cell("12.6", "12.6.0", "vector-add"),
            new Verdict.Fail(Stage.MODULE, newer),
            OLD_GPU,
            false),
        result(cell("13.0", "12.6.0", "vector-add"), new Verdict.Fail(Stage.MODULE, newer)),
        result(cell("11.8", "12.6.0", "vector-add"), FAIL),
        with(result(cell("11.8", "12.6.0", "runtime"), PASS), "loaded", "libcuda.so.570.1"),
        with(result(cell("11.2", "12.6.0", "runtime"), PASS), "loaded", "libcuda.so.570.1"),
        result(cell("11.2", "11.8.0", "vector-add"), PASS),
        result(cell("11.2", "11.8.0", "link"), new Verdict.Fail(Stage.LOAD, symbol)),
        result(cell("11.8", "11.8.0", "vector-add"), new Verdict.Loads(), NO_GPU, false),
        result(
            cell("11.8", "11.8.0", "curand"), new Verdict.Skipped("No such jar."), NO_GPU, false),
        result(cell("12.0", "11.8.0", "vector-add"), PASS),
        result(cell("12.0", "11.8.0", "link"), new Verdict.Errored("Disk full.", "Free some.")),
        result(cell("12.4", "11.8.0", "curand"), new Verdict.Skipped("No such jar.")),
        result(cell("12.4", "10.2.0", "vector-add"), FAIL));
  }

  public static Verdict ownFailure() {
    return new Verdict.Fail(
        Stage.RUN, new Explanation(Cause.NOT_ENVIRONMENT, "expected 3", "Mend it."));
  }

  /** The same result with a suite whose tests are given as "A.a=passed" or "A.a=needs-gpu". */
  public static CellResult withTests(CellResult result, String... tests) {
    List<TestResult> each = new ArrayList<>();
    for (String test : tests) {
      String[] parts = test.split("=", -1);
      each.add(
          new TestResult(
              parts[0], Word.find(TestResult.Outcome.class, parts[1]).orElseThrow(), null));
    }
    return with(result, "tests", TestCounts.of(each));
  }

  public static Verdict mismatch(String evidence, String remedy) {
    return new Verdict.Fail(
        Stage.LOAD, new Explanation(Cause.LIBRARY_VERSION_MISMATCH, evidence, remedy));
  }

  public static Results results(CellResult... cells) {
    return new Results("Sample", "m.yaml", List.of(cells));
  }

  /** Pairs of the same major version load, and the others fail, each with a remedy of its own. */
  public static Results product(List<String> cudas, List<String> jcudas, List<String> workloads) {
    List<CellResult> cells = new ArrayList<>();
    for (String cuda : cudas) {
      for (String jcuda : jcudas) {
        Verdict verdict =
            cuda.regionMatches(0, jcuda, 0, 2)
                ? new Verdict.Loads()
                : mismatch(
                    "libnvrtc.so." + jcuda.substring(0, 4) + ": not found",
                    "Leave CUDA " + cuda + ".");
        workloads.forEach(
            w ->
                cells.add(
                    result(
                        cell(cuda, jcuda, w), verdict, new Host("embedded", null, null), false)));
      }
    }
    return new Results("Sample", "m.yaml", cells);
  }
}
