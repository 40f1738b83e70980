package org.envmatrix;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.envmatrix.cuda.Version;
import org.envmatrix.image.recipe.Recipes;
import org.envmatrix.matrix.Axis;
import org.envmatrix.matrix.Cell;
import org.envmatrix.matrix.MatrixFile;
import org.envmatrix.results.Merge;
import org.envmatrix.results.Results;
import org.envmatrix.run.source.MatrixDefinition;
import org.envmatrix.verdict.Attempt;
import org.envmatrix.verdict.Cause;
import org.envmatrix.verdict.CellResult;
import org.envmatrix.verdict.Explanation;
import org.envmatrix.verdict.Finding;
import org.envmatrix.verdict.Host;
import org.envmatrix.verdict.LoadFinding;
import org.envmatrix.verdict.Origin;
import org.envmatrix.verdict.Stage;
import org.envmatrix.verdict.Status;
import org.envmatrix.verdict.Verdict;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What holds for any input, on random ones from a fixed seed. */
class PropertiesTest {
  private static final int TRIALS = 200;
  private static final Map<String, List<String>> VALUES =
      Map.of(
          "cuda", List.of("11.8", "12.0", "12.1", "12.10"),
          "jcuda", List.of("11.6.1", "11.6.1b", "12.6.0"),
          "java", List.of("8", "17", "21"));

  private final Random random = new Random(7);

  @Test
  void aMatrixIsItsProductWithoutTheExcludedAndThenTheIncluded(@TempDir Path folder)
      throws IOException {
    var vocabulary =
        MatrixDefinition.vocabulary(Recipes.builtIn(), axis -> List.of(), Path.of("unused"));
    for (int trial = 0; trial < TRIALS; trial++) {
      var yaml = new StringBuilder("matrix:\n");
      List<Map<String, String>> product = List.of(Map.of());
      for (String axis : shuffled(List.of("cuda", "jcuda", "java"))) {
        List<String> values = shuffled(VALUES.get(axis)).subList(0, 1 + random.nextInt(3));
        yaml.append("  " + axis + ": " + values + "\n");
        product =
            product.stream().flatMap(p -> values.stream().map(v -> with(p, axis, v))).toList();
      }
      Map<String, String> excluded = new LinkedHashMap<>(any(product));
      excluded.keySet().removeIf(axis -> excluded.size() > 1 && random.nextBoolean());
      Map<String, String> included =
          Map.of("cuda", any(VALUES.get("cuda")), "jcuda", any(VALUES.get("jcuda")));
      yaml.append("  exclude: [%s]\n  include: [%2$s, %2$s]".formatted(excluded, included));
      Set<Cell> expected = new LinkedHashSet<>();
      product.stream()
          .filter(values -> !values.entrySet().containsAll(excluded.entrySet()))
          .forEach(values -> expected.add(cell(values)));
      expected.add(cell(included));
      Path file = Files.writeString(folder.resolve("m.yaml"), yaml.toString().replace("=", ": "));

      assertThat(MatrixFile.read(file, vocabulary, entry -> Map.of()).matrix().cells())
          .as("%s", yaml)
          .containsExactlyElementsOf(expected);
    }
  }

  @Test
  void versionsAreOrderedAsTheirNumbersAndALetterComesRightAfter() {
    for (int trial = 0; trial < TRIALS * 10; trial++) {
      int[] one = random.ints(1 + random.nextInt(3), 8, 12).toArray();
      int[] other = random.ints(1 + random.nextInt(3), 8, 12).toArray();
      int order = Integer.signum(Arrays.compare(one, other));

      assertThat(Integer.signum(Version.ORDER.compare(text(one), text(other)))).isEqualTo(order);
      assertThat(Integer.signum(Version.ORDER.compare(text(one) + "b", text(other))))
          .isEqualTo(order == 0 ? 1 : order);
      assertThat(new Version(text(one)).within(text(other)))
          .isEqualTo(order == 0 || Arrays.mismatch(one, other) == other.length);
    }
  }

  @Test
  void mergingIgnoresOrderGroupingAndRepeatsAndKeepsTheLatestVerdict() {
    for (int trial = 0; trial < TRIALS; trial++) {
      List<Results> runs = Stream.generate(this::run).limit(4).toList();
      List<Results> mixed = shuffled(runs);
      Results whole = merge(runs);

      assertThat(merge(List.of(merge(mixed.subList(0, 3)), merge(mixed.subList(2, 4)))).cells())
          .isEqualTo(whole.cells());
      assertThat(merge(mixed)).isEqualTo(whole);
      for (CellResult given : runs.stream().flatMap(run -> run.cells().stream()).toList()) {
        assertThat(whole.cells())
            .filteredOn(
                kept -> kept.axes().equals(given.axes()) && kept.host().equals(given.host()))
            .singleElement()
            .matches(
                kept ->
                    isError(given)
                        || (!isError(kept)
                            && kept.attempt().date().compareTo(given.attempt().date()) >= 0));
      }
    }
  }

  @Test
  void ofTwoCopiesOfAFailureTheOneWithFindingsStays() {
    var bare =
        new Verdict.Fail(
            Stage.LOAD, new Explanation(Cause.LIBRARY_MISSING, "No libz.so", "Add it."));
    List<Finding> findings = List.of(new LoadFinding.MissingLibrary("libz.so", List.of()));
    var full =
        new Verdict.Fail(
            bare.stage(),
            bare.cause(),
            bare.evidence(),
            bare.remedy(),
            bare.needsDriver(),
            findings);
    CellResult any = run().cells().get(0);

    List<Results> copies =
        Stream.of(bare, full)
            .map(
                verdict ->
                    new CellResult(any.axes(), verdict, any.host(), any.attempt(), Origin.UNKNOWN))
            .map(cell -> new Results("one", "m.yaml", List.of(cell)))
            .toList();

    assertThat(merge(copies).cells())
        .singleElement()
        .extracting(CellResult::verdict)
        .isEqualTo(full);
  }

  private Results run() {
    var host = new Host(any(List.of("docker", "embedded")), null, null);
    var verdicts =
        List.of(
            new Verdict.Loads(),
            new Verdict.Errored("Disk full.", "Free some."),
            new Verdict.Fail(Stage.RUN, new Explanation(Cause.CRASH, "SIGSEGV", "Read the log.")));
    List<CellResult> cells = new ArrayList<>();
    for (String cuda : shuffled(VALUES.get("cuda")).subList(0, 1 + random.nextInt(4))) {
      Cell cell = cell(Map.of("cuda", cuda, "jcuda", "12.6.0"));
      String date = "2026-01-0" + (1 + random.nextInt(3)) + "T00:00:00Z";
      cells.add(
          new CellResult(
              cell,
              any(verdicts),
              host,
              new Attempt(
                  date, random.nextBoolean(), random.nextInt(9), null, List.of(), "", null, null),
              Origin.UNKNOWN));
    }
    return new Results(any(List.of("one", "other")), "m.yaml", cells);
  }

  private static Results merge(List<Results> runs) {
    var merge = new Merge();
    runs.forEach(run -> merge.add("results.json", run));
    return merge.results();
  }

  private static boolean isError(CellResult cell) {
    return cell.verdict().status() == Status.ERROR;
  }

  private static Cell cell(Map<String, String> values) {
    String java = values.getOrDefault("java", "17");
    return Cell.of(values.get("cuda"), "jcuda", values.get("jcuda")).with(Axis.JAVA, java);
  }

  private static Map<String, String> with(Map<String, String> values, String axis, String value) {
    var more = new LinkedHashMap<>(values);
    more.put(axis, value);
    return more;
  }

  private static String text(int[] numbers) {
    return Arrays.stream(numbers).mapToObj(String::valueOf).collect(Collectors.joining("."));
  }

  private <T> T any(List<T> values) {
    return values.get(random.nextInt(values.size()));
  }

  private <T> List<T> shuffled(List<T> values) {
    var copy = new ArrayList<>(values);
    Collections.shuffle(copy, random);
    return copy;
  }
}
