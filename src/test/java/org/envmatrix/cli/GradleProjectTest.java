package org.envmatrix.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.envmatrix.Services;
import org.envmatrix.project.RealGradle;
import org.envmatrix.project.SmallProject;
import org.envmatrix.verdict.Status;
import org.envmatrix.verdict.TestCounts;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GradleProjectTest {
  private static final String TEST = "@org.junit.jupiter.api.Test void ";
  private static final String NEVER = TEST + "never() { throw new Error(); }";

  @Test
  void aBuildOfSeveralModulesRunsAsGradleWouldRunIt(@TempDir Path folder, @TempDir Path gradleHome)
      throws Exception {
    RealGradle gradle = RealGradle.newest(gradleHome);
    var top = new SmallProject(folder);
    top.write("settings.gradle", "include 'core', 'app'")
        .write("build.gradle", "subprojects { repositories { mavenCentral() } }")
        .write(
            "core/build.gradle",
            """
            plugins { id 'java-library' }
            dependencies {
              api('org.jcuda:jcuda:12.6.0') { transitive = false }
              api 'org.jcuda:jcuda-natives:12.6.0:linux-x86_64'
            }""")
        .write(
            "app/build.gradle.kts",
            """
            plugins { application }
            application { mainClass = "app.Add"; applicationDefaultJvmArgs = listOf("-Dkernel=/add.cu") }
            dependencies {
              implementation(project(":core"))
              testImplementation("org.junit.jupiter:junit-jupiter:5.14.5")
              testRuntimeOnly("org.junit.platform:junit-platform-launcher")
            }
            tasks.test {
              useJUnitPlatform { excludeTags("slow") }
              filter { excludeTestsMatching("*Checks.never") }
              environment("SIZE", "a lot")
            }""");
    top.module("core")
        .write("src/main/resources/add.cu", "kernel")
        .source(
            "main",
            "core.Gpu",
            "public static void start() { jcuda.driver.JCudaDriver.cuInit(0); }");
    top.module("app")
        .program(
            "app.Add",
            "Add.class.getResource(System.getProperty(\"kernel\")).getPath(); core.Gpu.start();")
        .program("app.Tool", "")
        .source(
            "test",
            "app.Checks",
            TEST
                + "gpu() { core.Gpu.start(); }"
                + TEST
                + "size() { assert System.getenv(\"SIZE\").equals(\"a lot\"); }"
                + NEVER)
        .source("test", "app.TaggedTest", "@org.junit.jupiter.api.Tag(\"slow\") " + NEVER);
    gradle.run(top, "testClasses");
    var workspace = new Workspace(folder);
    gradle.env.forEach(workspace.cli()::env);
    Services.addresses().forEach(workspace.cli()::env);

    Cli.Outcome run =
        workspace.run(
            workspace.matrix(
                """
                matrix: {cuda: 12.6, jcuda: 12.6.0, workload: [app, tests]}
                workloads: {app: {project: app}, tests: {project: app, tests: true}}
                """));

    assertThat(workspace.verdict("_app_").status()).as("%s", run).isEqualTo(Status.LOADS);
    assertThat(workspace.cell("_tests_").attempt().tests())
        .extracting(TestCounts::passed, TestCounts::failed, TestCounts::needGpu)
        .containsExactly(1, 0, 1);
  }
}
