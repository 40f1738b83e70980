package org.envmatrix.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import org.envmatrix.project.SmallProject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InitCommandTest {
  @TempDir Path folder;
  private final Cli cli = new Cli();

  @Test
  void theStarterRunsAsWritten() throws IOException {
    Path file = folder.resolve("new folder/m.yaml");
    assertThat(cli.run("init", file).out()).contains("run '" + file + "'");
    assertThat(file.resolveSibling("matrix.schema.json")).isNotEmptyFile();
    assertThat(file).content().startsWith("# yaml-language-server: $schema=matrix.schema.json");

    var workspace = new Workspace(file.getParent());
    Cli.Outcome run = workspace.run(workspace.matrix(Files.readString(file)));
    assertThat(run.status()).as(run.toString()).isZero();
    assertThat(workspace.cells()).hasSize(4);
  }

  @ParameterizedTest
  @CsvSource({"java,12", "base,8", "exclude,3", "include,5", "workloads,4", "bindings,4"})
  void eachCommentedExampleIsValid(String key, int cells) throws IOException {
    Path file = folder.resolve("m.yaml");
    cli.run("init", file);
    String starter = Files.readString(file);
    String uncommented =
        Pattern.compile("(?m)^ *# " + key + ":.*\n( *#   .*\n)*")
            .matcher(starter)
            .replaceFirst(example -> example.group().replaceAll("(?m)^( *)# ", "$1"));
    assertThat(uncommented).isNotEqualTo(starter);
    Files.writeString(file, uncommented);
    assertThat(cli.run("plan", file).err()).isEqualTo(cells + " cells\n");
  }

  @Test
  void nothingIsOverwritten() throws IOException {
    Path mine = Files.writeString(folder.resolve("mine.yaml"), "mine");
    Path link = Files.createSymbolicLink(folder.resolve("link.yaml"), folder.resolve("absent"));
    for (Path taken : new Path[] {mine, link, folder, mine.resolve("below.yaml")}) {
      assertThat(cli.run("init", taken).status()).as("%s", taken).isEqualTo(2);
    }
    assertThat(folder.toFile().list()).containsOnly("mine.yaml", "link.yaml");
    assertThat(mine).hasContent("mine");

    Path schema = Files.writeString(folder.resolve("matrix.schema.json"), "{}");
    assertThat(cli.run("init", folder.resolve("new.yaml")).err()).startsWith("Kept " + schema);
    assertThat(schema).hasContent("{}");
  }

  @Test
  void aProjectWithoutCudaIsToldSoAndGetsNoFile() throws IOException {
    Files.writeString(folder.resolve("pom.xml"), SmallProject.pom("app", ""));
    Path file = folder.resolve("m.yaml");

    for (Cli.Outcome init :
        List.of(cli.run("init", file, "--from", folder), cli.run("init", file))) {
      assertThat(init.status()).isEqualTo(2);
      assertThat(init.err()).contains("is seen to use CUDA");
    }
    assertThat(file).doesNotExist();
  }

  @Test
  void aFirstMatrixIsSmallAndHasTheDataThatTheCodeNames() throws Exception {
    var app = new SmallProject(folder).write("données/größe 1.csv", "1");
    app.write(
        "pom.xml", SmallProject.pom("app", SmallProject.dependencies("org.jcuda:jcuda:12.6.0")));
    for (int i = 0; i < 19; i++) {
      app.program(
          "a.P" + i,
          "new java.io.File(\"données/größe 1.csv\"); jcuda.nvrtc.JNvrtc.nvrtcVersion(null, null);");
    }
    app.build();
    Path file = folder.resolve("m.yaml");

    Cli.Outcome init = cli.run("init", file);

    assertThat(init.out())
        .as(init.err())
        .contains("19 programs", "It has 20 cells on CUDA 12.0, ", "The first run downloads ");
    assertThat(file)
        .content()
        .contains("14 more are left out", "main: [\"a.*\"]", "données/größe 1.csv");
  }

  @Test
  void aBindingThatIsCheckedInIsFound() throws Exception {
    Files.copy(jcudaJar(), folder.resolve("gpu.jar"));
    String jar = "my:gpu:1 <scope>system</scope><systemPath>${basedir}/gpu.jar</systemPath>";
    new SmallProject(folder)
        .write("pom.xml", SmallProject.pom("app", SmallProject.dependencies(jar)))
        .program("a.App", "jcuda.driver.JCudaDriver.cuInit(0);")
        .build();

    assertThat(cli.run("init", folder.resolve("m.yaml")).out())
        .startsWith("Found JCuda 0.8.0, 1 program.");
  }

  @Test
  void jarsAreSurveyedLikeAProject() throws Exception {
    SmallProject app = new SmallProject(folder.resolve("app"));
    String call = "jcuda.jcublas.JCublas.cublasInit();";
    app.program("a.One", call).program("a.Two", call).program("b.Three", call);
    app.program("b.Window", call + "new javax.swing.JFrame();").build();
    Path lib = Files.createDirectory(folder.resolve("my: lib"));
    ToolProvider.findFirst("jar")
        .orElseThrow()
        .run(System.out, System.err, "cf", lib + "/app.jar", "-C", app.classes().toString(), ".");

    Path alone = folder.resolve("ci/alone.yaml");
    assertThat(cli.run("init", alone, "--from", lib.resolve("app.jar")).err())
        .contains("give a folder that holds them too");

    Files.copy(jcudaJar(), lib.resolve("jcuda.jar"));
    Path file = folder.resolve("ci/m.yaml");
    Cli.Outcome init = cli.run("init", file, "--from", lib);

    assertThat(init.out()).as(init.err()).startsWith("Found JCuda 0.8.0, 3 programs.");
    assertThat(file)
        .content()
        .contains("\"../my: lib/*.jar\"", "b.Window is left out: it opens a window");

    assertThat(cli.run("plan", file).out())
        .contains("apps.One", "apps.Two", "apps.Three")
        .doesNotContain("Window");
  }

  @ParameterizedTest
  @CsvSource({
    "absent,There is no",
    "empty,has no build of Maven or Gradle",
    "a.jar,is not a jar",
    "sbt,Maven and Gradle"
  })
  void whatCannotBeSurveyedIsNamed(String from, String message) throws IOException {
    Files.createDirectory(folder.resolve("empty"));
    new SmallProject(folder).write("a.jar", "text").write("sbt/build.sbt", "");

    Cli.Outcome init = cli.run("init", folder.resolve("m.yaml"), "--from", folder.resolve(from));

    assertThat(init.err()).contains(message);
    assertThat(init.status()).isEqualTo(2);
    assertThat(folder.resolve("m.yaml")).doesNotExist();
  }

  @Test
  void twoFilesShareOneSchema() {
    cli.run("init", folder.resolve("a.yaml"));
    Cli.Outcome second = cli.run("init", folder.resolve("b.yaml"));
    assertThat(second.status()).isZero();
    assertThat(second.err()).isEmpty();
  }

  private static Path jcudaJar() throws Exception {
    URL jar = Class.forName("jcuda.Pointer").getProtectionDomain().getCodeSource().getLocation();
    return Path.of(jar.toURI());
  }
}
