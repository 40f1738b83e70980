package org.envmatrix.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.envmatrix.project.SmallProject.dependencies;
import static org.envmatrix.project.SmallProject.pom;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.envmatrix.Heavy;
import org.envmatrix.doctor.Natives;
import org.envmatrix.project.SmallProject;
import org.envmatrix.verdict.Cause;
import org.envmatrix.verdict.Status;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A project's own release of a binding: run as it is, replaced, and changed since the baseline. */
class OwnReleaseTest {
  private static final String APP = "workloads: {app: {project: .}}\nmatrix: ";

  private static final String WITHOUT_NATIVES =
      "org.jcuda:jcuda:12.6.0 <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>";

  @TempDir Path folder;
  private Workspace workspace;
  private SmallProject app;

  @BeforeEach
  void build() throws IOException {
    workspace = new Workspace(folder);
    app = new SmallProject(folder);
    app.program(
            "a.App",
            "jcuda.driver.JCudaDriver.cuInit(0); jcuda.nvrtc.JNvrtc.nvrtcVersion(new int[1], new int[1]);")
        .build();
    dependOn("12.6.0");
  }

  private void dependOn(String version) throws IOException {
    app.write("pom.xml", pom("app", dependencies("org.jcuda:jcuda:" + version)));
  }

  private Path baseline(Path matrix) throws IOException {
    Cli.Outcome run = workspace.run(matrix);
    assertThat(run.status()).as("%s", run).isZero();
    return Files.copy(workspace.out().resolve("results.json"), folder.resolve("baseline.json"));
  }

  @Test
  void aChangedDependencyIsComparedUnderTheSameId() throws IOException {
    Path matrix = workspace.matrix(APP + "{cuda: 12.6}");
    Path baseline = baseline(matrix);
    assertThat(workspace.cell("app").id()).isEqualTo("cuda-12.6_app_java-17_glibc-2.34");
    assertThat(workspace.cell("app").origin().builtWith()).isEqualTo(Map.of("jcuda", "12.6.0"));

    dependOn("11.8.0");
    Cli.Outcome gate = workspace.run(matrix, "--locked", "--baseline", baseline);

    assertThat(gate.status()).as("%s", gate).isEqualTo(1);
    assertThat(gate.out()).contains("now built with JCuda 11.8.0, where it had 12.6.0");
    assertThat(workspace.verdict("app").remedy())
        .contains("JCuda 12.6.0", "your dependency org.jcuda:jcuda brings");
  }

  @Test
  void aDependencyThatNeedsOtherPackagesStopsALockedRun() throws Exception {
    Path matrix = workspace.matrix(APP + "{cuda: 12.6}");
    baseline(matrix);
    app.write(
        "pom.xml",
        pom(
            "app",
            dependencies(
                "org.jcuda:jcuda:12.6.0",
                "example:images:1 <scope>system</scope><systemPath>"
                    + imageFilters()
                    + "</systemPath>")));

    Cli.Outcome run = workspace.run(matrix, "--locked");

    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("does not pin libnpp", "a workload's dependencies have changed");
  }

  private Path imageFilters() throws Exception {
    var natives = new Natives(folder);
    return natives.jarOf(
        natives.build(
            Natives.GCC, "libblur.so", "", natives.build(Natives.GCC, "libnppc.so.12", "")));
  }

  @Test
  void theGateStaysShutUntilACellHasRunTheNewRelease() throws IOException {
    Path matrix = workspace.matrix(APP + "{cuda: 12.6, jcuda: 12.6.0, workload: app}");
    Path baseline = baseline(matrix);
    assertThat(workspace.run(matrix, "--baseline", baseline).status()).isZero();

    dependOn("12.0.0");
    Cli.Outcome replaced = workspace.run(matrix, "--baseline", baseline);
    assertThat(replaced.status()).isEqualTo(3);
    assertThat(replaced.out())
        .contains(
            "app is built with JCuda 12.0.0. No cell ran that",
            "no compared cell ran its new release");

    workspace.matrix(APP + "{cuda: 12.6, jcuda: [as-built, 12.6.0], workload: app}");
    assertThat(workspace.run(matrix, "--baseline", baseline).status()).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"11.8.0", "as-built"})
  void aNewReleaseIsHeldAgainstTheOldOneWhereverItStandsOnTheAxis(String value) throws IOException {
    Path baseline = baseline(workspace.matrix(APP + "{cuda: 12.6, jcuda: 12.6.0, workload: app}"));

    dependOn("11.8.0");
    Path matrix =
        workspace.matrix(APP + "{cuda: 12.6, jcuda: [12.6.0, %s], workload: app}".formatted(value));

    assertThat(workspace.run(matrix, "--baseline", baseline).status()).isEqualTo(1);
  }

  @Test
  void aNewReleaseThatFailsKeepsTheGateShutThoughTheOldOneNeverRan() throws IOException {
    dependOn("12.0.0");
    Path baseline = baseline(workspace.matrix(APP + "{cuda: 12.6, jcuda: 12.6.0, workload: app}"));

    dependOn("11.8.0");
    Cli.Outcome gate =
        workspace.run(
            workspace.matrix(APP + "{cuda: 12.6, jcuda: [as-built, 12.6.0]}"),
            "--baseline",
            baseline);

    assertThat(workspace.verdict("as-built_app").status()).isEqualTo(Status.FAIL);
    assertThat(gate.status()).as("%s", gate).isEqualTo(3);
  }

  @Test
  void aReleaseDoesNotStandForJarsOfItThatAreNotWhole() throws IOException {
    Path matrix = workspace.matrix(APP + "{cuda: 12.6, jcuda: 12.6.0, workload: app}");
    Path baseline = baseline(matrix);

    app.write("pom.xml", pom("app", dependencies(WITHOUT_NATIVES)));
    Cli.Outcome gate = workspace.run(matrix, "--baseline", baseline);

    assertThat(gate.status()).as("%s", gate).isEqualTo(3);
    assertThat(gate.out()).contains("now built with JCuda 12.6.0+missing-natives");
  }

  @Test
  void whatAProgramNeverGetsToDoesNotFailIt() throws IOException {
    app.program("a.App", "if (a.length > 0) jcuda.nvrtc.JNvrtc.nvrtcVersion(null, null);").build();

    workspace.run(workspace.matrix(APP + "{cuda: 13.0}"));

    assertThat(workspace.verdict("app").status()).isEqualTo(Status.SKIPPED);
  }

  /** When the harness tries JavaCPP's classes, the first one's failure spoils the second. */
  @Test
  @Heavy
  void classesThatAProgramNeverGetsToDoNotFailEachOther() throws IOException {
    String natives = " <classifier>linux-x86_64</classifier>";
    String cuda = "org.bytedeco:cuda:12.6-9.5-1.5.11";
    app.write(
        "pom.xml",
        pom("app", dependencies(cuda, cuda + natives, "org.bytedeco:javacpp:1.5.11" + natives)));
    app.program(
        "a.App",
        "if (a.length > 0) org.bytedeco.cuda.global.cudart.cudaGetDeviceProperties(new org.bytedeco.cuda.cudart.cudaDeviceProp(), 0);");
    app.build();

    workspace.run(workspace.matrix(APP + "{cuda: 13.0}"));

    assertThat(workspace.verdict("app").status()).isEqualTo(Status.SKIPPED);
  }

  @Test
  void aBindingThatWasRemovedIsAChangeToo() throws IOException {
    Path matrix = workspace.matrix(APP + "{cuda: 12.6, jcuda: 12.6.0, workload: app}");
    Path baseline = baseline(matrix);

    app.write("pom.xml", pom("app", ""));
    Cli.Outcome gate = workspace.run(matrix, "--baseline", baseline);

    assertThat(gate.status()).as("%s", gate).isEqualTo(3);
    assertThat(gate.out()).contains("no longer built with JCuda");
  }

  @Test
  void theNativesOfAShadedJarTellItsRelease() throws Exception {
    workspace.copyJar("org.jcuda:jcuda-natives:linux-x86_64", "11.8.0", "shaded.jar");

    workspace.run(
        workspace.matrix(
            "matrix: {cuda: 12.6, jcuda: 12.6.0, workload: app}\nworkloads: {app: {classpath: [target/classes, shaded.jar], main: a.App}}"));

    assertThat(workspace.cell("app").origin().builtWith()).containsEntry("jcuda", "11.8.0");
  }

  @Test
  void oneModuleDoesNotLendAnotherItsNatives() throws IOException {
    String junit = "org.junit.jupiter:junit-jupiter:5.14.5 <scope>test</scope>";
    app.write(
        "pom.xml",
        pom(
            "top",
            "<packaging>pom</packaging><modules><module>bare</module><module>whole</module></modules>"));
    for (var module :
        Map.of("bare", WITHOUT_NATIVES, "whole", "org.jcuda:jcuda:12.6.0").entrySet()) {
      app.module(module.getKey())
          .write("pom.xml", pom(module.getKey(), dependencies(module.getValue(), junit)))
          .source(
              "test",
              module.getKey() + ".GpuTest",
              "@org.junit.jupiter.api.Test void starts() { jcuda.driver.JCudaDriver.cuInit(0); }")
          .build();
    }

    workspace.run(
        workspace.matrix("matrix: {cuda: 12.6}\nworkloads: {tests: {project: ., tests: true}}"));

    assertThat(workspace.verdict("tests.bare").cause()).isEqualTo(Cause.NATIVES_MISSING);
    assertThat(workspace.verdict("tests.whole").status()).isEqualTo(Status.LOADS);
  }

  @Test
  void withoutItsNativesTheProgramFailsAsItWouldUnderPlainJava() throws IOException {

    app.write("pom.xml", pom("app", dependencies(WITHOUT_NATIVES)));

    workspace.run(
        workspace.matrix(APP + "{cuda: 12.6, jcuda: [as-built, 12.6.0], workload: [app, link]}"));

    assertThat(workspace.verdict("as-built").cause()).isEqualTo(Cause.NATIVES_MISSING);
    assertThat(workspace.verdict("12.6.0_app").status()).isEqualTo(Status.LOADS);
    assertThat(workspace.cells()).as("a built-in workload has no release of its own").hasSize(3);
  }

  @Test
  void aBundleRunsItAsItWasPacked() throws IOException {
    Path bundle = folder.resolve("m.bundle");
    Cli.Outcome pack =
        workspace.cli().run("pack", workspace.matrix(APP + "{cuda: [12.6, 13.0]}"), "-o", bundle);
    dependOn("11.8.0");

    workspace.run(bundle);

    assertThat(workspace.verdict("12.6_").status()).as("%s", pack).isEqualTo(Status.LOADS);
    assertThat(workspace.verdict("13.0_").cause()).isEqualTo(Cause.LIBRARY_VERSION_MISMATCH);
    assertThat(workspace.cell("12.6_").origin().builtWith()).containsEntry("jcuda", "12.6.0");
  }
}
