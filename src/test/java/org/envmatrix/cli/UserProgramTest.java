package org.envmatrix.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.spi.ToolProvider;
import org.envmatrix.Heavy;
import org.envmatrix.TestImages;
import org.envmatrix.packages.Packages;
import org.envmatrix.packages.lock.Request;
import org.envmatrix.verdict.Cause;
import org.envmatrix.verdict.Stage;
import org.envmatrix.verdict.Status;
import org.envmatrix.verdict.Verdict;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UserProgramTest {
  private static final String INIT = "jcuda.driver.JCudaDriver.cuInit(0);";

  @TempDir Path folder;
  private Workspace user;
  private final Map<String, String> entries = new LinkedHashMap<>();

  @BeforeEach
  void enter() {
    user = new Workspace(folder);
  }

  private Path source(String name, String body) {
    return user.write(
        name + "/Main.java",
        "public class Main { public static void main(String[] a) throws Exception {\n"
            + body
            + "\n} }");
  }

  private void program(String name, String body, String options) {
    source(name, body);
    entries.put(name, "{source: %s/Main.java, %s}".formatted(name, options));
  }

  private Cli.Outcome run(String axes, Object... options) throws IOException {
    var yaml =
        new StringBuilder(
            "matrix: {cuda: 12.6, %s, workload: %s}\nworkloads:\n"
                .formatted(axes, entries.keySet()));
    entries.forEach((name, entry) -> yaml.append("  " + name + ": " + entry + "\n"));
    return user.run(user.matrix(yaml.toString()), options);
  }

  private Path jcudaJar(String artifact, String version) throws Exception {
    var packages = new Packages(TestImages.cache(), System.getenv(), false);
    var pin = packages.resolve(new Request("org.jcuda:" + artifact, version, null));
    Path target = Files.createTempDirectory(folder, "jar");
    try (var files = Files.list(packages.unpack(pin, target, bytes -> {}))) {
      return files.findFirst().orElseThrow();
    }
  }

  private static void tool(String name, Object... arguments) {
    String[] words = List.of(arguments).stream().map(String::valueOf).toArray(String[]::new);
    assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, words))
        .isZero();
  }

  @Test
  void aProgramGetsItsArgumentsOptionsEnvironmentAndFiles() throws IOException {
    user.write("data/in put.txt", "from a file");
    program(
        "mine",
        """
        java.nio.file.Path file = java.nio.file.Paths.get("data/in put.txt");
        System.out.println(String.join("|", a) + "|" + System.getProperty("p") + "|" + System.getenv("V").equals("1.10")
            + "|" + new String(java.nio.file.Files.readAllBytes(file)) + "|" + java.sql.Types.INTEGER);
        System.out.println(new java.net.URI(System.getenv("U")).getUserInfo());
        java.nio.file.Files.write(file, new byte[1]);
        jcuda.driver.JCudaDriver.cuInit(0);
        """,
        "args: [one two, '', $HOME, é], jvmArgs: [-Dp=q, -XX:+UseParallelGC], env: {V: 1.10, U: 'db://ann:hunter2@host/'}, files: data");

    run("jcuda: 12.6.0", "--rerun");

    assertThat(user.verdict().status()).isEqualTo(Status.LOADS);
    assertThat(user.cell().log())
        .contains("one two||$HOME|é|q|true|from a file|4", "[hidden]")
        .doesNotContain("hunter2");
    assertThat(user.cell().origin().local()).containsKey("program/files/data/in put.txt");
  }

  @Test
  void onlyTheStubMayStopAProgramThatLoads() throws IOException {
    program("stopped", INIT + "System.out.println(\"went on\");", "");
    program("runtime", "jcuda.runtime.JCuda.cudaMalloc(new jcuda.Pointer(), 4);", "");
    program("quiet", "try { " + INIT + " } catch (RuntimeException e) { System.exit(1); }", "");
    program("gives-up", "System.exit(3);", "");
    program("throws", "throw new IllegalStateException(\"mine\");", "");
    program("reads", "new java.util.Scanner(System.in).nextLine();" + INIT, "");

    run("jcuda: [12.6.0, 10.2.0]", "--rerun");

    for (String jcuda : List.of("jcuda-12.6.0", "jcuda-10.2.0")) {
      assertThat(user.verdict(jcuda, "stopped").status()).isEqualTo(Status.LOADS);
      assertThat(user.cell(jcuda, "stopped").log())
          .contains("CudaException")
          .doesNotContain("went on");
      assertThat(user.verdict(jcuda, "runtime").status()).isEqualTo(Status.LOADS);
      assertThat(user.verdict(jcuda, "quiet").status()).isEqualTo(Status.LOADS);
      assertThat(user.verdict(jcuda, "gives-up").status()).isEqualTo(Status.ERROR);
      assertThat(user.verdict(jcuda, "gives-up").evidence())
          .contains("status 3 before it used CUDA");
      assertThat(user.verdict(jcuda, "reads").status()).isEqualTo(Status.ERROR);
      assertThat(user.verdict(jcuda, "throws").status()).isEqualTo(Status.ERROR);
      assertThat(user.verdict(jcuda, "throws").evidence()).contains("IllegalStateException: mine");
    }
  }

  @Test
  void aSourceIsCompiledAgainstEachJCudaWithEachJava() throws IOException {
    program("old-api", "jcuda.runtime.JCuda.getJCudaVersion();" + INIT, "");
    program("new-java", "java.util.List.of(1);" + INIT, "");
    program("nvrtc", "jcuda.nvrtc.JNvrtc.nvrtcVersion(new int[1], new int[1]);", "kernels: false");
    run("jcuda: [12.6.0, 10.2.0], java: [8, 17]", "--rerun");

    for (String java : List.of("java-8", "java-17")) {
      var changed = user.verdict("jcuda-12.6.0", "old-api", java);
      assertThat(((Verdict.Fail) changed).stage()).isEqualTo(Stage.BUILD);
      assertThat(changed.cause()).isEqualTo(Cause.API_CHANGED);
      assertThat(changed.evidence()).contains("Main.java:2", "getJCudaVersion");
      assertThat(user.verdict("jcuda-10.2.0", "old-api", java).status()).isEqualTo(Status.LOADS);
      var mismatch = user.verdict("jcuda-10.2.0", "nvrtc", java);
      assertThat(((Verdict.Fail) mismatch).stage()).isEqualTo(Stage.LOAD);
      assertThat(mismatch.cause()).isEqualTo(Cause.LIBRARY_VERSION_MISMATCH);
      assertThat(user.verdict("jcuda-12.6.0", "nvrtc", java).status()).isEqualTo(Status.LOADS);
    }
    assertThat(user.verdict("new-java", "java-8").cause()).isEqualTo(Cause.JAVA_TOO_OLD);
    assertThat(user.verdict("new-java", "java-17").status()).isEqualTo(Status.LOADS);
  }

  @Test
  void aLaterJavasApiIsToldFromATypoWhicheverJavaRunsEnvmatrix() throws IOException {
    program("method", "java.util.List<String> all = java.util.List.of(a); all.getFirst();", "");
    program("package", "java.lang.foreign.Arena.global();", "");
    program("nested", "Thread.Builder builder;", "");
    program("method-typo", "java.util.List<String> all = null; all.getFrist();", "");
    program("no-call", "int length = a[0].length;", "");

    program("on-array", "int length = a.length();", "");
    program("no-method", "int most = Integer.MAX_VALUE();", "");
    program("package-typo", "java.lang.foriegn.Arena.global();", "");

    run("jcuda: 12.6.0, java: 17");

    for (String newer : List.of("_method_", "_package_", "_nested_")) {
      assertThat(user.verdict(newer).status()).as(newer).isEqualTo(Status.FAIL);
      assertThat(user.verdict(newer).cause()).isEqualTo(Cause.JAVA_TOO_OLD);
    }
    assertThat(user.verdict("method-typo").status()).isEqualTo(Status.ERROR);
    assertThat(user.verdict("package-typo").status()).isEqualTo(Status.ERROR);
    assertThat(user.verdict("no-call").status()).isEqualTo(Status.ERROR);
    assertThat(user.verdict("on-array").status()).isEqualTo(Status.ERROR);
    assertThat(user.verdict("no-method").status()).isEqualTo(Status.ERROR);
  }

  @Test
  void mistakesInAProgramOrItsEntryAreErrorsAndTheOtherCellsGoOn() throws IOException {
    program("good", INIT, "");
    program("misspelt", "int flags = 0; jcuda.driver.JCudaDriver.cuInit(flgas);", "");
    program("miscalled", "jcuda.driver.JCudaDriver.cuInti(0);", "");
    program("unimported", "new CUdevice();", "");
    program("no-utils", "jcuda.utils.KernelLauncher.load(a[0], a[1]);", "");
    program("typo", "int x = ;", "");
    program("no-class", "", "main: Other");
    program("no-cublas", "jcuda.jcublas.JCublas2.setExceptionsEnabled(true);", "libraries: []");
    program(
        "no-nvrtc", "jcuda.nvrtc.JNvrtc.nvrtcVersion(new int[1], new int[1]);", "libraries: []");
    program("no-guava", "com.google.common.base.Strings.repeat(\"\", 1);", "");
    entries.put("no-jar", "{main: App, classpath: [lib/*.jar]}");
    entries.put("not-a-jar", "{main: App, classpath: good/Main.java}");
    program("invented", "jcuda.driver.JCudaDriver.cuStartEverything(0);", "");
    program("too-many", "jcuda.driver.JCudaDriver.cuInit(0, 1);", "");

    assertThat(run("jcuda: 12.6.0").status()).isEqualTo(3);

    assertThat(user.cells()).filteredOn(c -> c.verdict().status() != Status.ERROR).hasSize(1);
    assertThat(user.verdict("good").status()).isEqualTo(Status.LOADS);
    assertThat(user.verdict("typo").evidence()).contains("not valid Java 17", "Main.java:2");
    assertThat(user.verdict("miscalled").remedy()).contains("Did you mean cuInit?");
    assertThat(user.verdict("invented").remedy()).contains("No release of JCuda");
    assertThat(user.verdict("too-many").remedy()).contains("No release of JCuda");
    assertThat(user.verdict("no-utils").evidence()).contains("the package jcuda.utils");
    assertThat(user.verdict("no-class").evidence()).contains("has no class Other");
    assertThat(user.verdict("no-cublas").remedy()).contains("Add cublas to the libraries");
    assertThat(user.verdict("no-nvrtc").remedy()).contains("Add nvrtc to the libraries");
    assertThat(user.verdict("no-guava").evidence()).contains("com.google.common.base");
    assertThat(user.verdict("no-jar").evidence()).contains("m.yaml:13", "lib/*.jar");
    assertThat(user.verdict("not-a-jar").evidence()).contains("is not a jar");
  }

  @Test
  void whatOnlyTheDevelopersMachineHasIsNoFailure() throws IOException {
    String compile =
        """
        jcuda.nvrtc.nvrtcProgram p = new jcuda.nvrtc.nvrtcProgram();
        jcuda.nvrtc.JNvrtc.nvrtcCreateProgram(p, %s, null, 0, null, null);
        jcuda.nvrtc.JNvrtc.nvrtcCompileProgram(p, 1, new String[] {"-I/usr/local/cuda/include"});""";
    user.write("half.cu", "#include <cuda_fp16.h>");
    String read = "java.nio.file.Files.readString(java.nio.file.Path.of(\"half.cu\"))";
    program("in-file", compile.formatted(read), "files: half.cu");
    program("in-code", compile.formatted("\"#include <mma.h>\""), "");
    program("wrong-kernel", compile.formatted("\"nonsense\""), "");
    program("own-native", "System.loadLibrary(\"mine\");", "");
    program("own-option", INIT, "jvmArgs: -XX:+Nope");

    run("jcuda: 12.6.0");

    assertThat(user.cells()).filteredOn(c -> c.verdict().status() != Status.ERROR).hasSize(1);
    assertThat(user.verdict("wrong-kernel").status()).isEqualTo(Status.FAIL);
    assertThat(user.verdict("in-file").evidence()).contains("cuda_fp16.h");
    assertThat(user.verdict("in-code").evidence()).contains("mma.h");
    assertThat(user.verdict("own-native").evidence()).contains("libmine.so");
    assertThat(user.verdict("own-option").evidence()).contains("Unrecognized VM option 'Nope'");
  }

  @Test
  void aProgramThatMisbehavesIsStoppedAndNamed() throws IOException {
    program("hangs", "while (true) Thread.yield();", "timeout: 4s");
    program(
        "floods",
        "for (int i = 0; i < 20_000; i++) System.out.println(\"x\".repeat(500));" + INIT,
        "");
    program(
        "forks",
        "while (true) new Thread(() -> java.util.concurrent.locks.LockSupport.park()).start();",
        "");

    run("jcuda: 10.2.0", "--rerun");

    assertThat(user.verdict("hangs").cause()).isEqualTo(Cause.TIMEOUT);
    assertThat(user.verdict("floods").status()).isEqualTo(Status.LOADS);
    assertThat(user.cell("floods").log()).hasSizeLessThan(70_000).contains("left out");
    assertThat(user.verdict("forks").evidence()).contains("processes and threads");
  }

  @Test
  void theJCudaInsideAFatJarNeverRuns() throws Exception {
    Path old = jcudaJar("jcuda", "10.2.0");
    Path classes = folder.resolve("classes");
    tool(
        "javac",
        "-cp",
        old,
        "-d",
        classes,
        source("app", "jcuda.runtime.JCuda.getJCudaVersion();" + INIT));
    tool(
        "jar",
        "--update",
        "--file",
        Files.copy(old, folder.resolve("fat.jar")),
        "--main-class",
        "Main",
        "-C",
        classes,
        ".");
    entries.put("app", "{classpath: '*.jar'}");

    run("jcuda: [12.6.0, 10.2.0]");

    assertThat(user.verdict("jcuda-12.6.0").cause()).isEqualTo(Cause.API_CHANGED);
    assertThat(user.verdict("jcuda-10.2.0").status()).isEqualTo(Status.LOADS);
  }

  @Test
  void aSourceWinsOverItsOlderBuildOnTheClassPath() throws IOException {
    tool("javac", "-d", folder.resolve("classes"), source("app", "System.exit(7);"));
    program("app", INIT, "classpath: classes");

    run("jcuda: 10.2.0");

    assertThat(user.verdict().status()).isEqualTo(Status.LOADS);
  }

  @Test
  void whatAnotherReleaseHasIsAChangedApi() throws IOException {
    String main = "class A { public static void main(String[] a) { getJCudaVersion(); } }";
    user.write("star/A.java", "import static jcuda.runtime.JCuda.*;\n" + main);
    user.write("named/A.java", "import static jcuda.runtime.JCuda.getJCudaVersion;\n" + main);
    entries.put("star", "{source: star}");
    entries.put("named", "{source: named}");
    program(
        "old-form", "jcuda.driver.JCudaDriver.cuGraphInstantiate(null, null, null, null, 0);", "");

    run("jcuda: 12.6.0");

    assertThat(user.cells())
        .hasSize(3)
        .allMatch(cell -> cell.verdict().cause() == Cause.API_CHANGED);
  }

  @Test
  @Heavy
  void anArgumentOfAnotherTypeIsAChangedApiOnlyIfAnotherReleaseTakesOtherTypes()
      throws IOException {
    program(
        "old-type",
        "jcuda.jcusparse.JCusparse.cusparseCcsric02_bufferSizeExt(null, 0, 0, null, null, null, null, null, new int[1]);",
        "");
    program("slip", "jcuda.driver.JCudaDriver.cuInit(\"0\");", "");

    run("jcuda: 0.9.2");

    assertThat(user.verdict("old-type").cause()).isEqualTo(Cause.API_CHANGED);
    assertThat(user.verdict("slip").status()).isEqualTo(Status.ERROR);
  }

  @Test
  void aChangedFileRerunsJustItsCells() throws IOException {
    program("same", INIT + "// " + UUID.randomUUID(), "");
    program("edited", INIT + "// " + UUID.randomUUID(), "");
    run("jcuda: 10.2.0");

    source("edited", INIT + "// " + UUID.randomUUID());
    run("jcuda: 10.2.0");

    assertThat(user.cell("same").attempt().cached()).isTrue();
    assertThat(user.cell("edited").attempt().cached()).isFalse();
  }

  @Test
  void localJarsStandForAJCudaVersion() throws Exception {
    Path classes = jcudaJar("jcuda", "12.6.0");
    Path natives = jcudaJar("jcuda-natives:linux-x86_64", "12.6.0");
    Path matrix =
        user.matrix(
            """
            matrix: {cuda: 12.6, jcuda: [candidate, broken]}
            bindings:
              candidate: {jars: ['%s', '%s']}
              broken: {jars: '%s'}
            """
                .formatted(classes, natives, classes));

    assertThat(user.run(matrix, "--locked").status()).isZero();

    assertThat(user.verdict("candidate").status()).isEqualTo(Status.LOADS);
    assertThat(user.cell("candidate").origin().local()).hasSize(2);
    assertThat(user.verdict("broken").status()).isEqualTo(Status.SKIPPED);
    assertThat(user.verdict("broken").evidence()).contains("no native for Linux");
  }
}
