package org.envmatrix.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.apache.commons.io.IOUtils;
import org.envmatrix.InputException;
import org.envmatrix.IoFailures;
import org.envmatrix.ShellWords;
import org.envmatrix.binding.Binding;
import org.envmatrix.binding.Bindings;
import org.envmatrix.binding.Coordinates;
import org.envmatrix.image.recipe.Recipes;
import org.envmatrix.packages.Packages;
import org.envmatrix.project.ProjectBuilds;
import org.envmatrix.project.starter.StarterMatrix;
import org.envmatrix.project.starter.Survey;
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
          "A Maven project, a jar or a folder of jars. Default: the pom.xml here. With none, an example is written.")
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
    if (Files.exists(file, NOFOLLOW_LINKS) || !create(file, content())) {
      throw new InputException(file + " exists. Choose another name: envmatrix init FILE");
    }
    Path schemaFile = file.resolveSibling(SCHEMA);
    byte[] schema = resource(SCHEMA);
    if (!create(schemaFile, schema) && !holds(schemaFile, schema)) {
      console.err().printf("Kept %s, which is not the schema of this release.%n", schemaFile);
    }
    console
        .out()
        .printf(
            "Wrote %s. To run it:%n  %s run %s%n",
            file, ShellWords.quote(console.program()), ShellWords.quote(file.toString()));
    return Exit.OK;
  }

  private byte[] content() throws IOException, InterruptedException {
    Path folder = file.toAbsolutePath().normalize().resolveSibling("");
    Path source = from == null ? projectNear(folder) : from;
    if (source == null) {
      return resource("starter.yaml");
    }
    Recipes recipes = Recipes.of(folder);
    Bindings bindings = recipes.bindings();
    var builds = new ProjectBuilds(Cache.locate(console.env()), console.env(), offline);
    Optional<Survey> survey = Survey.of(source, builds, bindings);
    if (survey.isPresent()) {
      var packages = new Packages(console.cache(), console.env(), offline);
      var matrix = new StarterMatrix(survey.get(), ReleaseLists.ofCuda(recipes, packages), folder);
      console.out().println(survey.get().summary());
      return matrix.text().getBytes(UTF_8);
    }
    String none =
        "%s uses no CUDA binding. envmatrix looks for %s; a recipe can add another."
            .formatted(
                source, bindings.all().stream().map(InitCommand::describe).collect(joining(", ")));
    if (from != null) {
      throw new InputException(none);
    }
    console.err().println(none + " The file is a general example.");
    return resource("starter.yaml");
  }

  /** The project beside the file, else that of the current folder if the file lies inside it. */
  private @Nullable Path projectNear(Path folder) {
    Path here = Path.of("").toAbsolutePath();
    if (Files.exists(folder.resolve("pom.xml"))) {
      return folder;
    } else if (folder.startsWith(here) && Files.exists(here.resolve("pom.xml"))) {
      return here;
    } else if (ProjectBuilds.isOfAnotherTool(folder)) {
      console
          .err()
          .println(
              "Only Maven builds can be read, so the file is a general example. For your own code, give --from its jar or its folder of jars.");
    }
    return null;
  }

  private static String describe(Binding binding) {
    Coordinates jar = binding.mainArtifact(binding.versions().example());
    return "%s (%s)".formatted(binding.title(), jar.name());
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
