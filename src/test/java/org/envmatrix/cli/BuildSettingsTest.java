package org.envmatrix.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.envmatrix.project.SmallProject.dependencies;
import static org.envmatrix.project.SmallProject.pom;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.envmatrix.project.SmallProject;
import org.envmatrix.verdict.Cause;
import org.envmatrix.verdict.Status;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a build's settings for its tests do to verdicts, bundles and the gate. */
class BuildSettingsTest {
  private static final String TEST = "@org.junit.jupiter.api.Test void ";
  private static final String ON_GPU =
      TEST
          + "gpu() { jcuda.nvrtc.JNvrtc.nvrtcVersion(new int[1], new int[1]); jcuda.driver.JCudaDriver.cuInit(0); }";

  @TempDir Path folder;
  private Workspace user;

  @BeforeEach
  void open() {
    user = new Workspace(folder);
  }

  private SmallProject project(String name, String configuration) throws IOException {
    String build =
        "<build><plugins><plugin><artifactId>maven-surefire-plugin</artifactId><configuration>%s</configuration></plugin></plugins></build>";
    String junit = dependencies("org.junit.jupiter:junit-jupiter:5.14.5 <scope>test</scope>");
    return new SmallProject(folder.resolve(name))
        .write("pom.xml", pom(name, junit + build.formatted(configuration)))
        .source("test", "a.GpuTest", ON_GPU);
  }

  @Test
  void aBundleKeepsFreshJvmsAndSkippedTests() throws IOException {
    String first = TEST + "first() { assert System.setProperty(\"used\", \"\") == null; }";
    project("fresh", "<reuseForks>false</reuseForks>")
        .source("test", "a.OneTest", first)
        .source("test", "a.OtherTest", first)
        .build();
    project("off", "<skipTests>true</skipTests>").build();
    Path matrix =
        user.matrix(
            """
            matrix: {cuda: 12.6, jcuda: 12.6.0, workload: [fresh, off, anyway]}
            workloads:
              fresh: {project: fresh, tests: true}
              off: {project: off, tests: true}
              anyway: {project: off, tests: "**"}
            """);
    Path bundle = folder.resolve("bundle");
    Cli.Outcome made = user.cli().run("pack", matrix, "-o", bundle);

    Cli.Outcome run = user.run(bundle);

    assertThat(run.status()).as("%s%s", made, run).isZero();
    assertThat(user.verdict("fresh").status()).isEqualTo(Status.LOADS);
    assertThat(user.cell("fresh").attempt().tests().passed()).isEqualTo(2);
    assertThat(user.verdict("_off_").status()).isEqualTo(Status.SKIPPED);
    assertThat(user.verdict("_off_").evidence()).contains("skipTests");
    assertThat(user.verdict("anyway").status()).isEqualTo(Status.LOADS);
  }

  @Test
  void aFailureBesideASettingThatIsLeftOutIsAnErrorAndShutsTheGate() throws IOException {
    SmallProject app =
        project(
                "app",
                """
                <argLine>-javaagent:agent.jar</argLine>
                <systemPropertyVariables><data>${basedir}/data</data><key>${env.KEY}</key></systemPropertyVariables>""")
            .write("data/in.txt", "numbers")
            .build();
    Path matrix =
        user.matrix(
            """
            matrix: {cuda: 12.6, jcuda: [12.6.0, 11.8.0], workload: tests}
            workloads:
              tests: {project: app, tests: true, jvmArgs: [-Dkey=given]}
            """);
    user.run(matrix);
    Path baseline = Files.copy(user.out().resolve("results.json"), folder.resolve("before.json"));
    app.source("test", "a.CpuTest", TEST + "fails() { assert false; }").build();

    Cli.Outcome run = user.run(matrix, "--baseline", baseline, "--only", "jcuda=12.6.0");

    assertThat(run.status()).as("%s", run).isEqualTo(3);
    assertThat(user.verdict("12.6.0").evidence())
        .contains("-javaagent", "the system property data", "a.CpuTest.fails")
        .doesNotContain("property key");
    user.run(matrix, "--only", "jcuda=11.8.0");
    assertThat(user.verdict("11.8.0").cause()).isEqualTo(Cause.LIBRARY_VERSION_MISMATCH);
  }
}
