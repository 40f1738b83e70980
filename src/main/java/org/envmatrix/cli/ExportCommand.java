package org.envmatrix.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.envmatrix.ByteSize;
import org.envmatrix.InputException;
import org.envmatrix.ShellWords;
import org.envmatrix.run.single.CellExport;
import org.envmatrix.run.source.CellSource;
import org.envmatrix.run.source.ShellLayers;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "export",
    description = "Write one cell as an image for docker load and docker run.")
final class ExportCommand implements Callable<Integer> {
  private static final String USAGE =
      """
      Wrote %1$s, %2$s. To run it:
        docker load -i %1$s
        docker run --rm --gpus all %3$s
      On a host with no GPU, leave out --gpus all. For a shell, give -it and end with bash.
      """;

  private static final String VARIABLES =
      """
      The image holds no values of the workload's env. -e NAME passes on the value that your shell
      has, and -e NAME=VALUE gives another.
      """;

  private final Console console;

  @Mixin MatrixOptions input;
  @Mixin PackageOptions packages;

  @Option(
      names = {"-o", "--out"},
      paramLabel = "TAR",
      required = true,
      description = "The file to write.")
  Path tar;

  ExportCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    input.oneCell(console, packages);
    if (Files.exists(tar) && !isReplaceable()) {
      throw new InputException(tar + " exists and is no exported image. Choose another name.");
    }
    CellExport.Exported image;
    try (var progress = new Progress(console);
        CellSource source = input.openSource(packages, console, progress)) {
      image = CellExport.write(source, new ShellLayers(packages.packages(console), progress), tar);
    }
    String file = ShellWords.quote(tar.toString());
    String options = image.variables().stream().map(name -> "-e " + name + " ").collect(joining());
    console
        .out()
        .print(USAGE.formatted(file, ByteSize.of(Files.size(tar)), options + image.name()));
    if (!options.isEmpty()) {
      console.out().print(VARIABLES);
    }
    return Exit.OK;
  }

  /** A tar begins with the name of its first file. */
  private boolean isReplaceable() throws IOException {
    if (!Files.isRegularFile(tar)) {
      return false;
    }
    try (InputStream in = Files.newInputStream(tar)) {
      return new String(in.readNBytes(20), UTF_8).matches("|blobs/sha256/\\w+");
    }
  }
}
