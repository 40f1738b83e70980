package org.envmatrix.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import java.util.zip.ZipFile;
import org.envmatrix.image.assembly.Build;
import org.envmatrix.matrix.EntryPoint;
import org.envmatrix.matrix.MatrixFile;
import org.envmatrix.matrix.OwnLimits;
import org.envmatrix.matrix.UserProgram;
import org.envmatrix.packages.lock.Lock;
import org.envmatrix.packages.lock.Request;
import org.envmatrix.results.ResultsFile;
import org.envmatrix.run.bundle.BundleIndex;
import org.envmatrix.run.bundle.BundleSource;
import org.envmatrix.run.source.MatrixDefinition;
import org.envmatrix.storage.Cache;
import org.envmatrix.storage.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Files as users have stored them. The samples are never changed or made anew: a new format gets a
 * folder of its own beside them.
 */
public class StoredFormatsTest {
  /** As envmatrix 0.1.0 wrote them. */
  public static final Path FORMAT_1 = Path.of("src/test/resources/org/envmatrix/run/format-1");

  /** With the fields that the next release added: more bindings, tests, natives and limits. */
  private static final Path EXTENDED = FORMAT_1.resolveSibling("format-1-extended");

  @TempDir Path folder;

  static List<Path> samples() {
    return List.of(FORMAT_1, EXTENDED);
  }

  @Test
  void aMatrixFileGivesTheSameCellsAndPrograms() throws IOException {
    MatrixFile file = MatrixDefinition.read(FORMAT_1.resolve("matrix.yaml")).file();

    assertHolds(file.matrix(), index().path("matrix"));
    UserProgram app = file.programs().get("app");
    assertThat(app.entryPoint()).isEqualTo(new EntryPoint.Main("example.App"));
    assertThat(app.options())
        .isEqualTo(
            new UserProgram.Options(
                List.of("cublas"),
                List.of("a b"),
                List.of("-ea"),
                Map.of("N", "1"),
                true,
                new OwnLimits(90_000L, null, null)));
    assertThat(file.programs()).containsKey("repro");
    assertThat(file.bindings()).containsOnlyKeys("candidate");
  }

  @Test
  void anExtendedMatrixFileGivesTheSameCellsAndPrograms() throws IOException {
    MatrixFile file = MatrixDefinition.read(EXTENDED.resolve("matrix.yaml")).file();

    assertHolds(file.matrix(), index(EXTENDED).path("matrix"));
    assertThat(file.programs().get("query").options())
        .isEqualTo(
            new UserProgram.Options(
                List.of("nvrtc"),
                List.of("a b"),
                List.of("-ea"),
                Map.of("MODE", "sample"),
                true,
                new OwnLimits(90_000L, 1L << 30, 64L << 20)));
    assertThat(file.programs().get("suite").entryPoint())
        .isEqualTo(new EntryPoint.Tests(List.of("*Test")));
    assertThat(file.bindings()).containsOnlyKeys("candidate");
  }

  @ParameterizedTest
  @MethodSource("samples")
  void aLockKeepsEveryPin(Path sample) throws IOException {
    Path copy = Files.copy(sample.resolve("matrix.lock"), folder.resolve("matrix.lock"));
    JsonNode stored = Json.MAPPER.readTree(copy.toFile());
    Lock lock = Lock.read(copy);

    assertThat(
            List.of(
                new Request("cuda-nvrtc", null, "12.6"),
                new Request("libzlib", null, null),
                new Request("openjdk", "17", null),
                new Request("org.jcuda:jcuda", "12.6.0", null)))
        .allMatch(request -> lock.find(request).isPresent());
    lock.addImage("another", "another");
    lock.save();
    assertHolds(Json.MAPPER.readTree(copy.toFile()), stored);
  }

  @ParameterizedTest
  @MethodSource("samples")
  void resultsKeepEveryField(Path sample) throws IOException {
    Path file = sample.resolve("results.json");

    Path copy = folder.resolve("results.json");
    ResultsFile.write(ResultsFile.read(file), copy);

    assertHolds(ResultsFile.read(file), Json.MAPPER.readTree(file.toFile()));
    assertHolds(Json.MAPPER.readTree(copy.toFile()), Json.MAPPER.readTree(file.toFile()));
  }

  @ParameterizedTest
  @MethodSource("samples")
  void theIndexOfABundleKeepsEveryField(Path sample) throws IOException {
    assertHolds(Json.MAPPER.treeToValue(index(sample), BundleIndex.class), index(sample));
  }

  /** Each cell of a sample has only the smallest layer. */
  @ParameterizedTest
  @MethodSource("samples")
  void aBundleGivesItsCellsProgramsAndLayers(Path sample) throws IOException {
    try (var bundle =
        new BundleSource(
            sample.resolve("bundle.zip"), UnaryOperator.identity(), Cache.open(folder))) {
      JsonNode index = index(sample);
      assertHolds(bundle.matrix(), index.path("matrix"));
      Build probe = bundle.probe().join();
      assertHolds(BundleIndex.Entry.of(probe), index.path("probe"));
      assertThat(probe.image().files())
          .containsExactlyElementsOf(
              sample.equals(FORMAT_1)
                  ? List.of("/etc/ld.so.conf")
                  : List.of("/etc/ld.so.cache", "/etc/ld.so.conf"));
      for (String part : List.of("withStub", "withGpu")) {
        bundle
            .builds(part.equals("withStub"), null)
            .forEach((cell, build) -> assertIsAsStored(build, index.path(part).get(cell.id())));
      }
    }
  }

  private static void assertIsAsStored(CompletableFuture<Build> build, JsonNode entry) {
    if (entry.has("skipped")) {
      assertThatThrownBy(build::join).hasRootCauseMessage(entry.path("skipped").asText());
    } else if (entry.at("/program/main").asText().equals("org.envmatrix.workload.UserMain")) {
      // It is migrated, which takes the source that the sample leaves out. MatrixRunTest runs one.
      assertThatThrownBy(build::join)
          .hasMessageContaining("no layer holds " + entry.at("/program/args/0").asText());
    } else {
      assertHolds(BundleIndex.Entry.of(build.join()), entry);
    }
  }

  public static JsonNode index() throws IOException {
    return index(FORMAT_1);
  }

  private static JsonNode index(Path sample) throws IOException {
    try (var zip = new ZipFile(sample.resolve("bundle.zip").toFile())) {
      return Json.MAPPER.readTree(zip.getInputStream(zip.getEntry(BundleIndex.NAME)));
    }
  }

  /** What was read may have more than was stored, and a later format's number. */
  private static void assertHolds(Object read, JsonNode stored) {
    JsonNode tree = Json.MAPPER.valueToTree(read);
    if (stored.isObject()) {
      stored.forEachEntry(
          (name, value) -> {
            if (!name.equals("formatVersion")) {
              assertThat(tree.has(name)).as(name).isTrue();
              assertHolds(tree.get(name), value);
            }
          });
    } else if (stored.isArray()) {
      assertThat(tree).hasSameSizeAs(stored);
      for (int i = 0; i < stored.size(); i++) {
        assertHolds(tree.get(i), stored.get(i));
      }
    } else {
      assertThat(tree).hasToString(stored.toString());
    }
  }
}
