package org.envmatrix.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.envmatrix.InputException;
import org.envmatrix.engine.EngineException;
import org.envmatrix.engine.Interactive;
import org.envmatrix.engine.Launch;
import org.envmatrix.matrix.Cell;
import org.envmatrix.run.Settings;
import org.envmatrix.run.schedule.EngineSelection;
import org.envmatrix.run.single.CellShell;
import org.envmatrix.run.source.CellSource;
import org.envmatrix.run.source.ShellLayers;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "shell",
    description = "Open a shell in one cell, and exit with its status. Commands may be piped in.")
final class ShellCommand implements Callable<Integer> {
  private final Console console;

  @Mixin MatrixOptions input;
  @Mixin EngineOptions engine;
  @Mixin PackageOptions packages;

  @Option(
      names = "--mount",
      paramLabel = "DIR",
      description = "Work in this folder of yours, which the cell can read and write as /work.")
  @Nullable Path mount;

  ShellCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    Settings settings = engine.settings(console);
    Path folder = mount == null ? null : folder(mount);
    Cell cell = input.oneCell(console, packages);
    try (var progress = new Progress(console);
        CellSource source = input.openSource(packages, console, progress);
        var opened = new EngineSelection(settings, source, progress).open()) {
      var shell =
          new CellShell(opened, source, new ShellLayers(packages.packages(console), progress));
      progress.note(
          """
          A shell in %s. Only %s can be written.
          javac and java use the cell's class path, and `ldd -r $(natives)` shows what its natives link to.
          Type `cell` to run the cell's own command:
            %s"""
              .formatted(
                  cell.id(),
                  folder == null
                      ? "/tmp"
                      : "/tmp and " + Launch.MOUNT_POINT + ", which is " + folder + ",",
                  shell.command()));
      progress.close();
      return shell.enter(
          new Interactive.Streams(console.in(), console.out(), console.err(), console.terminal()),
          folder);
    } catch (EngineException e) {
      console.err().println(e.getMessage());
      return Exit.UNTESTED;
    }
  }

  private static Path folder(Path given) throws IOException {
    if (given.toString().isEmpty() || !Files.isDirectory(given)) {
      throw new InputException(
          "--mount takes a folder that exists, and '%s' is not one.".formatted(given));
    }
    return given.toRealPath();
  }
}
