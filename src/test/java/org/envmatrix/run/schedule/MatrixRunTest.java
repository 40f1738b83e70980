package org.envmatrix.run.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import org.apache.commons.io.function.IOUnaryOperator;
import org.envmatrix.TestImages;
import org.envmatrix.cli.Workspace;
import org.envmatrix.engine.Engine;
import org.envmatrix.engine.EngineException;
import org.envmatrix.engine.GpuAccess;
import org.envmatrix.engine.Launch;
import org.envmatrix.engine.Observation;
import org.envmatrix.engine.embedded.EmbeddedEngine;
import org.envmatrix.image.assembly.Build;
import org.envmatrix.image.oci.Image;
import org.envmatrix.image.plan.Jvm;
import org.envmatrix.image.plan.Program;
import org.envmatrix.matrix.OwnLimits;
import org.envmatrix.packages.Packages;
import org.envmatrix.run.Events;
import org.envmatrix.run.Settings;
import org.envmatrix.run.bundle.InputFile;
import org.envmatrix.run.migration.OldBundle;
import org.envmatrix.run.source.CellSource;
import org.envmatrix.run.source.Locking;
import org.envmatrix.verdict.CellResult;
import org.envmatrix.verdict.Status;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs real cells on an engine that notes each launch, and claims a host of any size. */
class MatrixRunTest {
  private static final String INIT = "jcuda.driver.JCudaDriver.cuInit(0);";

  @TempDir Path folder;
  private final List<Launch> launches = new CopyOnWriteArrayList<>();
  private final String unique = "// " + UUID.randomUUID();
  private long hostBytes = 16L << 30;
  private IOUnaryOperator<Build> asPlanned = IOUnaryOperator.identity();

  @Test
  void aSourceIsCompiledOnceAndASavedCellServesAHostOfAnySize() throws Exception {
    String matrix = "matrix: {cuda: [12.0, 12.6], jcuda: 12.6.0, workload: a}\n";
    String entry = "workloads: {a: {source: Main.java, libraries: nvrtc}}";

    assertThat(run(INIT, matrix + entry)).allMatch(cell -> cell.verdict().status() == Status.LOADS);
    assertThat(launches).hasSize(3);

    hostBytes = 64L << 30;
    assertThat(run(INIT, matrix + entry)).allMatch(cell -> cell.attempt().cached());
    assertThat(launches).hasSize(3);
  }

  @Test
  void aFaultInTheEngineCostsOnlyItsOwnCell() throws Exception {
    List<CellResult> cells =
        run(
            INIT,
            """
            matrix: {cuda: 12.6, jcuda: 12.6.0, workload: [a, b]}
            workloads: {a: {source: Main.java, args: break-the-engine}, b: {source: Main.java}}
            """);

    assertThat(cells)
        .extracting(cell -> cell.verdict().status())
        .containsExactly(Status.ERROR, Status.LOADS);
    assertThat(cells.get(0).verdict().evidence()).contains("broken on request");
  }

  @Test
  void aDefaultLimitIsNoFailureAndNamesItsKey() throws Exception {
    hostBytes = 256L << 20;

    List<CellResult> cells =
        run(
            "System.out.println(new byte[1 << 30].length);",
            "matrix: {cuda: 12.6, jcuda: 12.6.0, workload: a}\nworkloads: {a: {source: Main.java}}");

    assertThat(cells.get(0).verdict().status()).isEqualTo(Status.ERROR);
    assertThat(cells.get(0).verdict().remedy()).contains("Set 'memory' in the workload a");
  }

  @Test
  void aProgramAsFormat1StoredItGetsTodaysHarness() throws Exception {
    asPlanned =
        build ->
            new OldBundle(TestImages.cache())
                .upgraded(new Build(build.image(), inFormat1(build.program())));

    List<CellResult> cells =
        run(
            "if (a.length > 0) { " + INIT + " }",
            """
            matrix: {cuda: 12.6, jcuda: 12.6.0, workload: [a, b]}
            workloads: {a: {source: Main.java}, b: {source: Main.java, args: gpu}}
            """);

    assertThat(cells)
        .extracting(cell -> cell.verdict().status())
        .containsExactly(Status.SKIPPED, Status.LOADS);
  }

  private static Program inFormat1(Program program) {
    Jvm jvm = program.jvm();
    List<String> jars =
        jvm.classPath().stream().filter(jar -> !jar.contains("classes.jar")).toList();
    List<String> args = new ArrayList<>(program.call().args());
    args.set(0, "/cell/program/sources/Main.java");
    return new Program(
        new Jvm(jvm.options(), jars, jvm.libraryPath(), jvm.env(), false),
        new Program.Call("org.envmatrix.workload.UserMain", args),
        OwnLimits.NONE,
        program.local(),
        null);
  }

  private List<CellResult> run(String body, String matrix) throws Exception {
    var user = new Workspace(folder);
    user.write(
        "Main.java",
        "class Main { public static void main(String[] a) { " + body + " } } " + unique);
    var packages = new Packages(TestImages.cache(), System.getenv(), false);
    var settings =
        new Settings(
            Settings.EngineChoice.EMBEDDED, Settings.GpuChoice.NONE, 2, false, null, Map.of());
    try (CellSource source =
            new InputFile(user.matrix(matrix), UnaryOperator.identity())
                .open(Locking.ADD, packages, Events.NONE);
        var engine =
            new OpenEngine(
                new Noting(EmbeddedEngine.open(source.bubblewrap())), null, List.of(), null)) {
      var builds = source.builds(true, null);
      builds.replaceAll(
          (cell, build) ->
              CompletableFuture.completedFuture(asPlanned.asUnaryOperator().apply(build.join())));
      return new MatrixRun(engine, TestImages.cache(), Events.NONE).run(builds, settings);
    }
  }

  private final class Noting implements Engine {
    private final Engine real;

    Noting(Engine real) {
      this.real = real;
    }

    @Override
    public Observation run(Image image, Launch launch)
        throws EngineException, InterruptedException {
      launches.add(launch);
      if (launch.command().contains("break-the-engine")) {
        throw new IllegalStateException("broken on request");
      }
      return real.run(image, launch);
    }

    @Override
    public OptionalLong memoryBytes() {
      return OptionalLong.of(hostBytes);
    }

    @Override
    public String name() {
      return real.name();
    }

    @Override
    public List<String> unenforcedLimits() {
      return real.unenforcedLimits();
    }

    @Override
    public GpuAccess gpuAccess() throws EngineException, InterruptedException {
      return real.gpuAccess();
    }

    @Override
    public void close() {
      real.close();
    }
  }
}
