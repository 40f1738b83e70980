package org.envmatrix.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.Callable;
import org.apache.commons.io.IOUtils;
import org.envmatrix.ByteSize;
import org.envmatrix.InputException;
import org.envmatrix.IoFailures;
import org.envmatrix.ShellWords;
import org.envmatrix.image.recipe.Recipes;
import org.envmatrix.matrix.Cell;
import org.envmatrix.matrix.Matrix;
import org.envmatrix.packages.Packages;
import org.envmatrix.project.ProjectBuilds;
import org.envmatrix.project.starter.StarterMatrix;
import org.envmatrix.project.starter.Survey;
import org.envmatrix.report.text.PlainText;
import org.envmatrix.run.Events;
import org.envmatrix.run.source.Locking;
import org.envmatrix.run.source.MatrixDefinition;
import org.envmatrix.run.source.Pinning;
import org.envmatrix.run.source.RecipeSource;
import org.envmatrix.run.source.ReleaseLists;
import org.envmatrix.storage.Cache;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "init",
    description = "Write a matrix file for your project, and its schema for editors.")
final class InitCommand implements Callable<Integer> {
  private static final String SCHEMA = "matrix.schema.json";

  private final Console console;

  @Parameters(
      paramLabel = "FILE",
      arity = "0..1",
      description = "The file to write, which must not exist. Default: ${DEFAULT-VALUE}.")
  Path file = Path.of("matrix.yaml");

  @Option(
      names = "--from",
      paramLabel = "PATH",
      description =
          "A project of Maven or Gradle, a jar or a folder of jars. Default: the project here. With none, an example is written.")
  @Nullable Path from;

  @Option(names = "--offline", description = "Use only what is in the cache.")
  boolean offline;

  InitCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (Files.isDirectory(file)) {
      throw new InputException(
          "%s is a folder. Name a file, such as %s.".formatted(file, file.resolve("matrix.yaml")));
    }
    Path folder = file.toAbsolutePath().normalize().resolveSibling("");
    Path source = from == null ? projectNear(folder) : from;
    if (Files.exists(file, NOFOLLOW_LINKS)
        || !create(file, source == null ? resource("starter.yaml") : matrixFor(source, folder))) {
      throw new InputException(file + " exists. Choose another name: envmatrix init FILE");
    }
    Path schemaFile = file.resolveSibling(SCHEMA);
    byte[] schema = resource(SCHEMA);
    if (!create(schemaFile, schema) && !holds(schemaFile, schema)) {
      console.err().printf("Kept %s, which is not the schema of this release.%n", schemaFile);
    }
    console.out().printf("Wrote %s.%n", file);
    if (source != null) {
      tellSize();
    }
    console
        .out()
        .printf(
            "To run it:%n  %s run %s%n",
            ShellWords.quote(console.program()), ShellWords.quote(file.toString()));
    return Exit.OK;
  }

  private byte[] matrixFor(Path source, Path folder) throws IOException, InterruptedException {
    Recipes recipes = Recipes.of(folder);
    Survey survey = Survey.of(source, builds(), recipes.bindings(), console.cache());
    var matrix = new StarterMatrix(survey, ReleaseLists.withRuntime(recipes, packages()), folder);
    console.out().println(survey.summary());
    survey.unresolved().forEach(module -> console.err().println("Left out: " + module.reason()));
    return matrix.text().getBytes(UTF_8);
  }

  /** Pins the packages, which tells their sizes. The file is good even if that fails. */
  private void tellSize() throws InterruptedException {
    try {
      var pinning = Pinning.beside(file, Locking.ADD, packages(), Events.NONE);
      var definition = MatrixDefinition.read(file, pinning);
      Matrix matrix = definition.file().matrix();
      try (var source = RecipeSource.open(definition, matrix, pinning)) {
        source
            .downloadBytes()
            .ifPresent(
                bytes ->
                    console
                        .out()
                        .printf(
                            "It has %s on %s. The first run downloads %s.%n",
                            PlainText.count(matrix.cells().size(), "cell"),
                            "CUDA "
                                + PlainText.list(
                                    matrix.cells().stream().map(Cell::cuda).distinct().toList()),
                            bytes == 0 ? "nothing" : ByteSize.of(bytes)));
      }
    } catch (IOException | InputException e) {
      console.err().println("The size of the downloads is not known: " + e.getMessage());
    }
  }

  private ProjectBuilds builds() {
    return new ProjectBuilds(Cache.locate(console.env()), console.env(), offline);
  }

  private Packages packages() throws IOException {
    return new Packages(console.cache(), console.env(), offline);
  }

  /** The project beside the file, else that of the current folder if the file lies inside it. */
  private @Nullable Path projectNear(Path folder) {
    Path here = Path.of("").toAbsolutePath();
    if (builds().canOpen(folder)) {
      return folder;
    } else if (folder.startsWith(here) && builds().canOpen(here)) {
      return here;
    } else if (ProjectBuilds.isOfAnotherTool(folder)) {
      console
          .err()
          .println(
              "Only builds of Maven and Gradle can be read, so the file is a general example. For your own code, give --from its jar or its folder of jars.");
    }
    return null;
  }

  /** False if something has that name already. */
  private static boolean create(Path file, byte[] content) {
    Path folder = file.toAbsolutePath().resolveSibling("");
    try {
      if (Files.notExists(folder)) {
        Files.createDirectories(folder);
      }
      Files.write(file, content, CREATE_NEW);
      return true;
    } catch (FileAlreadyExistsException e) {
      return false;
    } catch (IOException e) {
      throw new InputException(IoFailures.describe(e), e);
    }
  }

  private static boolean holds(Path file, byte[] content) throws IOException {
    return file.toFile().length() == content.length
        && Arrays.equals(Files.readAllBytes(file), content);
  }

  private static byte[] resource(String name) throws IOException {
    return IOUtils.toByteArray(InitCommand.class.getResource(name));
  }
}
