package org.envmatrix.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.envmatrix.project.SmallProject.dependencies;
import static org.envmatrix.project.SmallProject.pom;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.envmatrix.project.SmallProject;
import org.envmatrix.verdict.Status;
import org.envmatrix.verdict.TestCounts;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProjectTest {
  private static final String JCUDA = "org.jcuda:jcuda:12.6.0";
  private static final String JUNIT = "org.junit.jupiter:junit-jupiter:5.14.5 <scope>test</scope>";
  private static final String STACK = "matrix: {cuda: 12.6, jcuda: 12.6.0, ";
  private static final String TEST = "@org.junit.jupiter.api.Test void ";

  @TempDir Path folder;
  private Workspace workspace;
  private SmallProject top;

  @BeforeEach
  void open() {
    workspace = new Workspace(folder);
    top = new SmallProject(folder);
  }

  @Test
  void initAndRunAreAllThatAProjectOfSeveralModulesNeeds() throws IOException {
    String surefire =
        """
        <build><plugins><plugin><artifactId>maven-surefire-plugin</artifactId><configuration>
          <argLine>@{jacoco} -Dsize="a lot"</argLine>
          <systemPropertyVariables><data>${project.basedir}/data</data></systemPropertyVariables>
          <includes><include>**/*Test, !Flaky*</include></includes>
          <excludes><exclude>**/Slow*</exclude></excludes>
          <excludedGroups>slow, app.Tool</excludedGroups>
        </configuration></plugin></plugins></build>""";
    modules("core", "app");
    SmallProject core = top.module("core").write("pom.xml", pom("core", dependencies(JCUDA)));
    core.source(
            "main",
            "core.Gpu",
            "public static void start() { jcuda.nvrtc.JNvrtc.nvrtcVersion(new int[1], new int[1]); if (jcuda.driver.JCudaDriver.cuInit(0) != 0) throw new Error(); }")
        .build();
    SmallProject app = top.module("app");
    app.write(
            "pom.xml",
            pom(
                "app",
                dependencies("example:core:1", JUNIT, "junit:junit:4.13.2 <scope>test</scope>")
                    + surefire))
        .write("src/main/resources/add.cu", "kernel")
        .write("data/in.txt", "numbers")
        .write(".env", "secret")
        .program("app.Add", read("src/main/resources/add.cu") + "core.Gpu.start();")
        .program("app.Tool", read(".env"))
        .source(
            "test",
            "app.AppTest",
            TEST
                + "gpu() { core.Gpu.start(); }"
                + TEST
                + "data() throws Exception {"
                + read("data/in.txt")
                + "if (!new java.io.File(System.getProperty(\"data\")).isDirectory() || !System.getProperty(\"size\").equals(\"a lot\")) throw new Error(); }")
        .source("test", "app.FlakyTest", TEST + "never() { throw new Error(); }")
        .source("test", "app.SlowTest", TEST + "never() { throw new Error(); }")
        .source(
            "test",
            "app.TaggedTest",
            "@org.junit.jupiter.api.Tag(\"slow\") " + TEST + "never() { throw new Error(); }")
        .source(
            "test",
            "app.OldTest",
            "@org.junit.Test @org.junit.experimental.categories.Category(Tool.class) public void never() { throw new Error(); }")
        .source("test", "app.DatabaseIT", TEST + "never() { throw new Error(); }")
        .build(core);
    Path file = folder.resolve("m.yaml");

    Cli.Outcome init = workspace.cli().run("init", file);

    assertThat(init.out()).as(init.err()).startsWith("Found JCuda 12.6.0, 1 program, JUnit tests.");
    assertThat(file)
        .content()
        .contains("cuda: [12.0, 12.6, 12.9, 13.0]", "app.Tool is left out")
        .doesNotContain(".env");
    workspace.matrix(Files.readString(file));
    Cli.Outcome run = workspace.run(file, "--only", "cuda=12.6", "--only", "cuda=13.0");
    assertThat(workspace.verdict("12.6_", "_app_").status()).as("%s", run).isEqualTo(Status.LOADS);
    assertThat(workspace.verdict("13.0_", "_app_").status()).isEqualTo(Status.FAIL);
    assertThat(workspace.verdict("12.6_", "_tests_").status())
        .as("%s", run)
        .isEqualTo(Status.LOADS);
    assertThat(workspace.cell("12.6_", "_tests_").attempt().tests())
        .extracting(TestCounts::passed, TestCounts::failed, TestCounts::needGpu)
        .containsExactly(1, 0, 1);
  }

  @Test
  void aSuiteUsesWhatItsExtensionsDoAndNotWhatItsDisabledTestsWould() throws IOException {
    String api = "org.junit.jupiter.api.";
    String compiles = "jcuda.nvrtc.JNvrtc.nvrtcVersion(new int[1], new int[1]);";
    top.write("pom.xml", pom("app", dependencies(JCUDA, JUNIT)))
        .source(
            "test",
            "a.ExtendedTest",
            """
            @java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME)
            @%1$sextension.ExtendWith(Compiler.class) @interface Gpu {}
            static class Compiler implements %1$sextension.BeforeEachCallback {
              public void beforeEach(%1$sextension.ExtensionContext c) { %2$s }
            }
            @Gpu @%1$sTest void runs() {}"""
                .formatted(api, compiles))
        .source(
            "test",
            "a.OffTest",
            """
            static boolean hasGpu() {
              try { return jcuda.driver.JCudaDriver.cuInit(0) == 0; } catch (RuntimeException e) { return false; }
            }
            @%1$scondition.EnabledIf("hasGpu") @%1$sTest void onAGpu() {}
            @%1$sDisabled @%1$sTest void off() { Runnable r = () -> { %2$s }; }"""
                .formatted(api, compiles))
        .build();

    workspace.run(
        workspace.matrix(
            """
            matrix: {cuda: [12.6, 13.0], jcuda: 12.6.0, workload: [extended, disabled]}
            workloads:
              extended: {project: ., tests: ExtendedTest, kernels: false}
              disabled: {project: ., tests: OffTest}
            """));

    assertThat(workspace.verdict("12.6_", "extended").status()).isEqualTo(Status.LOADS);
    assertThat(workspace.verdict("13.0_", "extended").status()).isEqualTo(Status.FAIL);
    assertThat(workspace.verdict("13.0_", "disabled").status()).isEqualTo(Status.LOADS);
  }

  @Test
  void aGroupsNameStandsForEachOfItsPrograms() throws IOException {
    top.write("pom.xml", pom("app", ""))
        .program("a.samples.Add", "")
        .program("a.samples.Sum", "")
        .program("b.samples.Sum", "")
        .program("a.samples.deep.Other", "")
        .source("main", "a.samples.Helper", "void main(String[] a) {}")
        .build();
    for (String origin : List.of("project: .", "classpath: target/classes")) {
      String samples = "\nworkloads: {s: {" + origin + ", main: '**.samples.*'}}";
      assertThat(plan("workload: s}" + samples))
          .containsExactly("s.Add", "s.a.samples.Sum", "s.b.samples.Sum");
      assertThat(
              plan(
                  "workload: [s, link], exclude: {workload: s.Add}}\nexpect: {workload: s, status: works}"
                      + samples,
                  "--only",
                  "workload=s"))
          .containsExactly("s.a.samples.Sum", "s.b.samples.Sum");
      assertThat(plan("workload: [s.Add, link], exclude: {workload: s}}" + samples))
          .containsExactly("link");
      assertThat(
              plan("workload: s}\nworkloads: {s: {" + origin + ", main: [a.samples.Add, 'O*']}}"))
          .containsExactly("s.Add", "s.Other");
    }
  }

  @Test
  void modulesThatDisagreeAreTestedApart() throws IOException {
    modules("one", "two");
    for (String name : List.of("one", "two")) {
      top.module(name).write("pom.xml", pom(name, "")).source("test", name + ".ATest", "").build();
    }
    String matrix = "workload: t}\nworkloads: {t: {project: ., tests: true}}";
    assertThat(plan(matrix)).containsExactly("t");

    for (String name : List.of("one", "two")) {
      top.module(name).write("src/test/resources/gpu.properties", name).build();
    }
    assertThat(plan(matrix)).containsExactly("t.one", "t.two");
  }

  @Test
  void whatCannotRunIsRefusedAtItsLine() throws IOException {
    refused("project: .", "has no pom.xml");
    top.write("pom.xml", pom("app", "")).program("a.One", "").program("a.Two", "");
    refused("project: ., main: a.One", "One.java of app has not been compiled. Run: mvn");
    top.build();
    refused("project: .", "2 classes of the project have a main method");
    refused("project: ., tests: true", "no test class that 'mvn test' would run");
    refused("project: ., tests: 'Gpu*'", "no test class of the project matches Gpu*");
    refused("project: ., main: 'b.*'", "no class with a main method matches 'b.*'. a.One has one.");
    refused("classpath: target/classes, main: [a.One, a.Typo]", "matches 'a.Typo'");
    refused("source: src, main: 'a.*'", "takes no 'source'");
    refused("project: ., main: a/One", "'main' takes the name of a class");
  }

  @Test
  void aProjectThatIsNotBuiltStopsNoOtherCell() throws IOException {
    top.write("pom.xml", pom("app", "")).program("a.One", "");

    workspace.run(workspace.matrix(STACK + "workload: [w, link]}\nworkloads: {w: {project: .}}"));

    assertThat(workspace.verdict("_link_").status()).isEqualTo(Status.LOADS);
    assertThat(workspace.verdict("_w_").status()).isEqualTo(Status.ERROR);
    assertThat(workspace.verdict("_w_").toString()).contains("test-compile");
  }

  @Test
  void aModuleThatDoesNotResolveIsAnErrorOnlyWhereItMayBeNeeded() throws IOException {
    modules("sound", "broken");
    top.module("broken").write("pom.xml", pom("broken", dependencies("example:no-version")));
    top.module("sound")
        .write("pom.xml", pom("sound", dependencies(JCUDA, JUNIT)))
        .program("a.One", "jcuda.driver.JCudaDriver.cuInit(0);")
        .source("test", "a.OneTest", TEST + "gpu() throws Exception { One.main(null); }")
        .build();
    String entry = "workload: w}\nworkloads: {w: {project: ., %s}}";

    assertThat(plan(entry.formatted("main: a.One"))).containsExactly("w");
    assertThat(plan(entry.formatted("main: 'a.*'"))).containsExactly("w.One", "w.broken");
    refused("project: ., main: b.Other", "broken/pom.xml");
    Cli.Outcome run = workspace.run(workspace.matrix(STACK + entry.formatted("tests: true")));

    assertThat(run.status()).isNotZero();
    assertThat(workspace.verdict("w.resolved").status()).isEqualTo(Status.LOADS);
    assertThat(workspace.verdict("w.broken").status()).isEqualTo(Status.ERROR);
    assertThat(workspace.verdict("w.broken").toString()).contains("example:no-version");
  }

  private void modules(String one, String other) throws IOException {
    top.write(
        "pom.xml",
        pom(
            "top",
            "<packaging>pom</packaging><modules><module>%s</module><module>%s</module></modules>"
                .formatted(one, other)));
  }

  private static String read(String file) {
    return "new java.io.FileReader(\"" + file + "\").close();";
  }

  private List<String> plan(String rest, String... options) throws IOException {
    List<Object> arguments = new ArrayList<>(List.of("plan", workspace.matrix(STACK + rest)));
    arguments.addAll(List.of(options));
    Cli.Outcome plan = workspace.cli().run(arguments.toArray());
    assertThat(plan.status()).as(plan.err()).isZero();
    return plan.out().lines().skip(1).map(row -> row.split(" +")[2]).toList();
  }

  private void refused(String entry, String message) throws IOException {
    Cli.Outcome run =
        workspace.run(workspace.matrix(STACK + "workload: w}\nworkloads: {w: {" + entry + "}}"));
    assertThat(run.err()).contains("m.yaml:2: ", message);
    assertThat(run.status()).isEqualTo(2);
  }
}
