package org.envmatrix.junit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.envmatrix.matrix.Cell;
import org.envmatrix.matrix.Expectation;
import org.envmatrix.packages.Packages;
import org.envmatrix.report.square.ResultWords;
import org.envmatrix.results.Expectations;
import org.envmatrix.run.Events;
import org.envmatrix.run.Settings;
import org.envmatrix.run.Settings.EngineChoice;
import org.envmatrix.run.Settings.GpuChoice;
import org.envmatrix.run.bundle.InputFile;
import org.envmatrix.run.schedule.MatrixRun;
import org.envmatrix.run.source.CellSource;
import org.envmatrix.run.source.Locking;
import org.envmatrix.storage.Cache;
import org.envmatrix.verdict.Cause;
import org.envmatrix.verdict.CellResult;
import org.envmatrix.verdict.Status;
import org.envmatrix.verdict.Verdict;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.DynamicTest;

/**
 * A matrix file as one JUnit test for each cell. The cells run in parallel when JUnit asks for the
 * tests. Testcontainers is not needed.
 *
 * <pre>{@code
 * @TestFactory
 * Iterable<DynamicTest> compatibility() {
 *   return MatrixTests.of(Path.of("matrix.yaml"));
 * }
 * }</pre>
 */
public final class MatrixTests implements Iterable<DynamicTest> {
  private final Path file;
  private final List<String> only = new ArrayList<>();
  private EngineChoice engine = EngineChoice.AUTO;
  private GpuChoice gpu = GpuChoice.AUTO;
  private boolean rerun;

  private MatrixTests(Path file) {
    this.file = file;
  }

  /** Takes a matrix file or a bundle. */
  public static MatrixTests of(Path file) {
    return new MatrixTests(file);
  }

  /** Keeps the cells that these AXIS=VALUE filters select. */
  public MatrixTests only(String... filters) {
    only.addAll(List.of(filters));
    return this;
  }

  public MatrixTests engine(EngineChoice choice) {
    engine = choice;
    return this;
  }

  public MatrixTests gpu(GpuChoice use) {
    gpu = use;
    return this;
  }

  /** Ignores saved verdicts. */
  public MatrixTests rerun() {
    rerun = true;
    return this;
  }

  @Override
  public Iterator<DynamicTest> iterator() {
    Map<String, String> env = System.getenv();
    var settings =
        new Settings(engine, gpu, 0, rerun, Settings.ClusterChoice.of(null, null, null, env), env);
    try {
      Cache cache = Cache.open(Cache.locate(env));
      try (CellSource source = openSource(file, only, cache)) {
        Map<Cell, List<Expectation>> expected = source.matrix().expectationsByCell();
        return MatrixRun.run(source, settings, cache, Events.NONE).stream()
            .map(
                cell ->
                    DynamicTest.dynamicTest(
                        name(cell),
                        () -> check(cell, expected.getOrDefault(cell.axes(), List.of()))))
            .iterator();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("The matrix was interrupted", e);
    }
  }

  static CellSource openSource(Path file, List<String> only, Cache cache)
      throws IOException, InterruptedException {
    var packages = new Packages(cache, System.getenv(), false);
    return new InputFile(file, matrix -> matrix.only(only))
        .open(Locking.ADD, packages, Events.NONE);
  }

  private static String name(CellResult cell) {
    return cell.id() + (cell.host().pool() == null ? "" : " on " + cell.host().pool());
  }

  /** An error is no assertion's failure, and without an expectation only a pass is a success. */
  static void check(CellResult cell, List<Expectation> expectations) {
    Verdict verdict = cell.verdict();
    String story =
        verdict.remedy() == null
            ? ""
            : "\n%s\n%s\n\n%s".formatted(verdict.evidence(), verdict.remedy(), cell.log());
    List<String> broken = Expectations.broken(cell, expectations);
    if (verdict.status() == Status.ERROR) {
      throw new IllegalStateException("The cell could not be tested." + story);
    } else if (!broken.isEmpty()) {
      Assertions.fail(String.join("\n", broken) + story);
    } else if (expectations.isEmpty() && verdict.cause() != null) {
      String own = verdict.cause() == Cause.NOT_ENVIRONMENT ? "The program fails by itself: " : "";
      Assertions.fail(own + verdict.cause().word() + story);
    } else if (expectations.isEmpty() && verdict.status() != Status.PASS) {
      Assumptions.abort(
          verdict.status() == Status.LOADS
              ? ("It loads, but no GPU ran it. " + ResultWords.stopped(verdict)).strip()
              : "" + verdict.evidence());
    }
  }
}
