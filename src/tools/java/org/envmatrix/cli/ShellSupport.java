package org.envmatrix.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.envmatrix.Word;
import org.envmatrix.storage.AtomicFile;
import org.envmatrix.storage.Scratch;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Writes a release's completion script and man pages. The build calls it. */
public final class ShellSupport {
  private ShellSupport() {}

  /** Takes the folder to fill, the version, and the release's time in ISO 8601. */
  public static void main(String[] args) throws IOException {
    Path share = Path.of(args[0]);
    Path completion = share.resolve("bash-completion/completions/envmatrix");
    Path pages = share.resolve("man/man1");
    Scratch.delete(pages);

    CommandLine commands = Main.allCommands(Console.ofThisProcess()).setSeparator(" ");
    for (CommandSpec command : ManPage.family(commands.getCommandSpec())) {
      AtomicFile.write(
          pages.resolve(command.qualifiedName("-") + ".1"),
          ManPage.roff(command, args[1], args[2].substring(0, "YYYY-MM-DD".length())));
      completeWords(command);
    }
    AtomicFile.write(completion, AutoComplete.bash("envmatrix", commands));
  }

  /** picocli would offer DOCKER where users write docker. */
  private static void completeWords(CommandSpec command) {
    for (OptionSpec option : List.copyOf(command.options())) {
      if (option.type().getEnumConstants() instanceof Word[] words) {
        command.remove(option);
        command.addOption(
            option.toBuilder()
                .completionCandidates(Stream.of(words).map(Word::word).toList())
                .build());
      }
    }
  }
}
