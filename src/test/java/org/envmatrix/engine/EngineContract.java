package org.envmatrix.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.ByteArrayOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.FutureTask;
import org.envmatrix.TestImages;
import org.envmatrix.engine.Observation.Ending;
import org.envmatrix.image.layer.Layer;
import org.envmatrix.image.layer.LayerFile;
import org.envmatrix.image.oci.Image;
import org.envmatrix.image.plan.LogFolder;
import org.envmatrix.storage.Sha256;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * What every engine promises, tried with real programs. The containers must run on this machine.
 */
public abstract class EngineContract {
  private static final Limits USUAL = Limits.DEFAULT;
  private static Image image;

  protected final MarkedProcesses marked = new MarkedProcesses();

  /**
   * The engine under test, which the subclass closes. One test calls this in a second JVM, after
   * the subclass's {@code @BeforeAll} methods, which therefore take no parameters.
   */
  protected abstract Engine engine() throws Exception;

  /** Variables that the engine sets by itself, to values that are not the caller's. */
  protected Set<String> ownVariables() {
    return Set.of("PWD", "PATH", "HOME", "HOSTNAME", "NVIDIA_VISIBLE_DEVICES");
  }

  /** False if a kill at the memory limit shows only as its signal, which is never a verdict. */
  protected boolean namesMemoryKills() {
    return true;
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 127, 137})
  void anyExitStatusIsObservedWithBothStreams(int status) throws Exception {
    Observation seen = run("exit", "" + status, "it's \"$HOME\" `x` \\ *");

    assertThat(seen.ending()).isEqualTo(Ending.EXITED);
    assertThat(seen.exitStatus()).isEqualTo(status);
    assertThat(seen.output()).contains("to stdout it's \"$HOME\" `x` \\ *\n", "to stderr\n");
    assertThat(seen.millis()).isPositive();
  }

  @Test
  void aFloodOfOutputKeepsItsStartAndEnd() throws Exception {
    Observation seen = run("flood");

    assertThat(seen.exitStatus()).isZero();
    assertThat(seen.output())
        .hasSizeLessThan(USUAL.outputBytes() + 100)
        .containsSubsequence("first line", "bytes of output left out", "last line");
  }

  @Test
  void aCellPastItsTimeIsKilledAndItsOutputKept() throws Exception {
    Observation seen = run(USUAL.withMillis(2500), "linger", marked.marker());

    assertThat(seen.ending()).isEqualTo(Ending.TIMEOUT);
    assertThat(seen.output()).contains(ContractProgram.LINGERING);
    assertThat(marked.all()).isEmpty();
  }

  @Test
  void aCellPastItsMemoryIsKilled() throws Exception {
    assumeEnforced("memory");

    Limits small = limits(128 << 20, USUAL.processes(), USUAL.tmpBytes());

    // A JVM that sees the limit would keep its heap below it.
    Observation seen = run(small, Map.of("_JAVA_OPTIONS", "-Xmx1g"), "allocate");

    if (namesMemoryKills()) {
      assertThat(seen.ending()).as(seen.output()).isEqualTo(Ending.OUT_OF_MEMORY);
    } else {
      assertThat(seen.exitStatus()).as(seen.output()).isEqualTo(137);
    }
  }

  @Test
  void aCellPastItsProcessesIsKilledOrRefused() throws Exception {
    assumeEnforced("processes");

    Observation seen = run(limits(USUAL.memoryBytes(), 100, USUAL.tmpBytes()), "multiply");

    assertThat(seen)
        .satisfiesAnyOf(
            killed -> assertThat(killed.ending()).isEqualTo(Ending.TOO_MANY_PROCESSES),
            refused -> assertThat(refused.output()).contains("refused a thread"));
  }

  @Test
  void everyWritableFolderIsBounded() throws Exception {
    Limits small = limits(USUAL.memoryBytes(), USUAL.processes(), 8 << 20);

    Observation seen = run(small, "fill", "/tmp", "/dev", "/dev/shm");

    assertThat(room(seen, "/tmp")).isBetween(6, 8);
    assertThat(room(seen, "/dev")).isLessThanOrEqualTo(64);
    assertThat(room(seen, "/dev/shm")).isLessThanOrEqualTo(64);
  }

  @Test
  void theLogFolderHasRoomOfItsOwnBesideAFullTmpAndStartsEmpty() throws Exception {
    Limits small = limits(USUAL.memoryBytes(), USUAL.processes(), 8 << 20);

    Observation seen = run(small, "fill", "/tmp", "/dev/shm", LogFolder.PATH);

    assertThat(room(seen, LogFolder.PATH)).isBetween(510, 512);
    assertThat(values(run("list", LogFolder.PATH), "files")).containsExactly("[]");
  }

  @Test
  void theRootAndTheLayersAreReadOnly() throws Exception {
    Observation seen = run("fill", "/", "/cell", "/lib64");

    for (String folder : List.of("/", "/cell", "/lib64")) {
      assertThat(values(seen, "refusal in " + folder))
          .singleElement()
          .asString()
          .contains("Read-only");
    }
  }

  @Test
  void parallelCellsEachWorkInATmpOfTheirOwnThatAllowsExecution() throws Exception {
    Map<String, FutureTask<Observation>> cells = new HashMap<>();
    for (int i = 0; i < 4; i++) {
      String marker = marked.marker() + i;
      cells.put(marker, new FutureTask<>(() -> run("tmp", marker)));
    }
    engine();
    cells.values().forEach(cell -> new Thread(cell).start());

    for (String marker : cells.keySet()) {
      assertThat(cells.get(marker).get().output())
          .contains("folder: /tmp\n", "executed: 0\n", "markers: [" + marker + "]\n");
      assertThat(Path.of("/tmp", marker)).doesNotExist();
    }
  }

  @Test
  void thereIsNoNetworkButLoopback() throws Exception {
    assertThat(values(run("network"), "interface")).containsExactly("lo");
  }

  @Test
  void theLocalHostIsTheLoopbackAddress() throws Exception {
    assertThat(values(run("localhost"), "connected to")).containsExactly("localhost/127.0.0.1");
  }

  @Test
  void standardInputGivesNothing() throws Exception {
    assertThat(values(run("stdin"), "stdin")).containsExactly("-1");
  }

  @Test
  void onlyTheLaunchsEnvironmentIsInTheCell() throws Exception {
    Launch plain = launch("environment");
    var env = new HashMap<>(plain.env());
    env.putAll(Map.of("ODD", "a=b 'c' \"$d\" é", "EMPTY", ""));

    Observation seen = engine().run(image(), new Launch(plain.command(), env, USUAL, null));

    assertThat(values(seen, "variable"))
        .containsAll(env.keySet().stream().map(name -> name + "=" + env.get(name)).toList())
        .map(variable -> variable.substring(0, variable.indexOf('=')))
        .filteredOn(name -> !env.containsKey(name))
        .isSubsetOf(ownVariables());
  }

  @Test
  void aCellHasNoCapabilitiesAndCanGainNone() throws Exception {
    assertThat(run("read", "/proc/self/status").output())
        .containsPattern("CapPrm:\\s+0+\n")
        .containsPattern("CapEff:\\s+0+\n")
        .containsPattern("CapAmb:\\s+0+\n")
        .containsPattern("NoNewPrivs:\\s+1\n");
  }

  @Test
  void symbolicLinksStayLinks(@TempDir Path root) throws Exception {
    Path folder = Files.createDirectories(root.resolve("cell/linked"));
    Files.writeString(folder.resolve("lib.so.1.2"), "content");
    Files.createSymbolicLink(folder.resolve("lib.so.1"), Path.of("lib.so.1.2"));
    String filled = "cell/linked";
    List<LayerFile> files =
        List.of(
            new LayerFile("cell/linked/lib.so.1", 0, false, "lib.so.1.2"),
            new LayerFile("cell/linked/lib.so.1.2", 7, false, null));
    var tar = new ByteArrayOutputStream();
    new Layer("", 0, filled, files, root).writeTo(tar);
    var layers = new ArrayList<>(image().layers());
    layers.add(
        new Layer("sha256:" + Sha256.of(tar.toByteArray()), tar.size(), filled, files, root));

    Observation seen = engine().run(new Image(layers), launch("link", "/cell/linked/lib.so.1"));

    assertThat(values(seen, "link")).containsExactly("lib.so.1.2 content");
  }

  @Test
  void aMissingCommandIsTheEnginesTrouble() {
    var launch = new Launch(List.of("/cell/absent"), Map.of(), USUAL, null);

    assertThatThrownBy(() -> engine().run(image(), launch))
        .isInstanceOf(EngineException.class)
        .hasMessageContaining("/cell/absent");
  }

  @Test
  void aChildDoesNotOutliveTheCommand() throws Exception {
    Observation seen = run("abandon", marked.marker());

    assertThat(values(seen, "child")).containsExactly(ContractProgram.LINGERING);
    assertThat(seen.ending()).isEqualTo(Ending.EXITED);
    assertThat(marked.all()).isEmpty();
  }

  @Test
  void anInterruptKillsTheCell() throws Exception {
    var cell = new FutureTask<>(() -> run("linger", marked.marker()));
    var thread = new Thread(cell);
    thread.start();
    marked.awaitLingering();

    thread.interrupt();

    assertThatThrownBy(cell::get).hasCauseInstanceOf(InterruptedException.class);
    assertThat(marked.all()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"linger", "hang-at-exit"})
  void aCellDiesWithAKilledController(String doing) throws Exception {
    image();
    Process controller = ContractController.start(getClass(), doing, marked.marker());
    try {
      marked.awaitLingering();
    } finally {
      controller.destroyForcibly();
    }

    marked.awaitNone();
  }

  protected static synchronized Image image() throws Exception {
    if (image == null) {
      image = TestImages.withClasses(ContractProgram.class);
    }
    return image;
  }

  protected static Launch launch(String... args) throws Exception {
    return TestImages.launch(ContractProgram.class, args);
  }

  protected Observation run(String... args) throws Exception {
    return run(USUAL, args);
  }

  private Observation run(Limits limits, String... args) throws Exception {
    return run(limits, Map.of(), args);
  }

  private Observation run(Limits limits, Map<String, String> more, String... args)
      throws Exception {
    Launch launch = launch(args);
    var env = new HashMap<>(launch.env());
    env.putAll(more);
    return engine().run(image(), new Launch(launch.command(), env, limits, null));
  }

  private static Limits limits(long memoryBytes, int processes, long tmpBytes) {
    return new Limits(USUAL.millis(), memoryBytes, processes, tmpBytes, USUAL.outputBytes());
  }

  private void assumeEnforced(String limit) throws Exception {
    List<String> unenforced = engine().unenforcedLimits();
    assumeTrue(
        unenforced.stream().noneMatch(l -> l.startsWith(limit)), "Unenforced: " + unenforced);
  }

  private static int room(Observation seen, String folder) {
    return Integer.parseInt(values(seen, "room in " + folder).get(0));
  }

  protected static List<String> values(Observation seen, String key) {
    assertThat(seen.output()).contains(key + ": ");
    return seen.output()
        .lines()
        .filter(line -> line.startsWith(key + ": "))
        .map(line -> line.substring(key.length() + 2))
        .toList();
  }
}
