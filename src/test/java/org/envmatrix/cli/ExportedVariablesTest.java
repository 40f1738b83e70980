package org.envmatrix.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.envmatrix.Services;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An exported image takes the values of its workload's env when it is run, and holds none. */
class ExportedVariablesTest {
  private static final String MATRIX =
      """
      matrix: {cuda: 12.6, jcuda: 12.6.0, workload: app}
      workloads:
        app:
          source: App.java
          libraries: [nvrtc]
          files: [%s]
          env: {TOKEN: k3pt-out, PATH: /k3pt-out, LD_LIBRARY_PATH: /k3pt-out, SHELL: k3pt-out, NONE: ""}
      """;

  @TempDir Path folder;

  private Cli.Outcome export(String files) throws IOException {
    var user = new Workspace(folder);
    user.write(
        "App.java",
        """
        public class App {
          public static void main(String[] args) {
            System.getenv().forEach((name, value) -> System.out.println(name + "=" + value));
          }
        }""");
    return user.cli().run("export", user.matrix(MATRIX.formatted(files)), "-o", tar());
  }

  private Path tar() {
    return folder.resolve("cell.tar");
  }

  @Test
  void theValuesAreNowhereInTheImageAndARunHasToGiveThem() throws Exception {
    Services.dockerHost();
    Cli.Outcome export = export("App.java");

    assertThat(export.out())
        .as(export.err())
        .contains("--gpus all -e LD_LIBRARY_PATH -e PATH -e SHELL -e TOKEN localhost/");
    try (Stream<String> lines = Files.lines(tar(), ISO_8859_1)) {
      assertThat(lines.filter(line -> line.contains("k3pt-out")).count()).isZero();
    }
    String name = DockerCli.run("load", "-i", tar()).replaceFirst("(?s).*image: ", "").strip();
    assertThat(DockerCli.endingWith(2, "run", "--rm", name))
        .endsWith("docker run: -e LD_LIBRARY_PATH -e PATH -e SHELL -e TOKEN\n");
    assertThat(DockerCli.endingWith(2, "run", "--rm", "-ePATH=/b", "-eSHELL=", "-eTOKEN=t", name))
        .endsWith("docker run: -e LD_LIBRARY_PATH\n");

    String given = "run --rm -ePATH=/mine -eSHELL=s -eTOKEN=$t' -eLD_LIBRARY_PATH=/my/lib ";
    assertThat(DockerCli.run((Object[]) (given + name).split(" ")))
        .contains("TOKEN=$t'\n", "NONE=\n", "PATH=/mine:/cell/java/bin:")
        .containsPattern("LD_LIBRARY_PATH=\\S*stub\\S*:/cell/cuda/nvrtc:/my/lib\n");
    String withGpu = given + "--device /dev/null:/dev/nvidiactl " + name + " env";
    assertThat(DockerCli.run((Object[]) withGpu.split(" ")))
        .contains("LD_LIBRARY_PATH=/cell/cuda/nvrtc:/my/lib\n");
  }

  @Test
  void anImageThatWouldHoldTheMatrixFileIsRefused() throws IOException {
    Cli.Outcome export = export("'*.yaml'");

    assertThat(export.err()).contains("would hold the values of 'env', in the matrix file m.yaml");
    assertThat(tar()).doesNotExist();
  }
}
