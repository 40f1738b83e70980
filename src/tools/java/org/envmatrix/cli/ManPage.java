package org.envmatrix.cli;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** A command's --help as a man page. picocli's own generator writes AsciiDoc, not roff. */
final class ManPage {
  private final StringBuilder roff = new StringBuilder();

  private ManPage() {}

  /** The command, then those under it. */
  static List<CommandSpec> family(CommandSpec command) {
    return Stream.concat(
            Stream.of(command),
            command.subcommands().values().stream()
                .map(CommandLine::getCommandSpec)
                .filter(child -> !child.usageMessage().hidden())
                .flatMap(child -> family(child).stream()))
        .toList();
  }

  static String roff(CommandSpec command, String version, String date) {
    var page = new ManPage();
    String name = command.qualifiedName("-");
    page.roff.append(
        ".TH %s 1 %s \"envmatrix %s\" \"envmatrix manual\"\n.nh\n.ad l\n"
            .formatted(name.toUpperCase(Locale.ROOT), date, version));
    page.section("NAME", name + " - " + summary(command));
    var help = new Help(command, Help.defaultColorScheme(Help.Ansi.OFF));
    page.section("SYNOPSIS", help.synopsis(0));
    if (command.usageMessage().description().length > 1) {
      page.section("DESCRIPTION", String.join(" ", command.usageMessage().description()));
    }
    page.list(
        "COMMANDS",
        family(command).stream()
            .skip(1)
            .map(child -> Map.entry(child.qualifiedName(), summary(child))));
    page.list("ARGUMENTS", entries(command.positionalParameters()));
    page.list("OPTIONS", entries(command.options()));
    page.list("EXIT STATUS", command.usageMessage().exitCodeList().entrySet().stream());
    page.section("SEE ALSO", related(command) + ". The manual is in the release's docs folder.");
    return page.roff.toString();
  }

  private static String summary(CommandSpec command) {
    return command.usageMessage().description()[0];
  }

  private static String related(CommandSpec command) {
    return Stream.concat(Stream.ofNullable(command.parent()), family(command).stream().skip(1))
        .map(other -> other.qualifiedName("-") + "(1)")
        .collect(joining(", "));
  }

  private static Stream<Map.Entry<String, String>> entries(List<? extends ArgSpec> arguments) {
    return arguments.stream()
        .filter(argument -> !argument.hidden())
        .map(argument -> Map.entry(label(argument), String.join(" ", argument.description())));
  }

  private static String label(ArgSpec argument) {
    if (argument instanceof OptionSpec option) {
      return String.join(", ", option.names())
          + (option.arity().max() == 0 ? "" : " " + option.paramLabel());
    }
    return argument.paramLabel();
  }

  private void section(String title, String text) {
    roff.append(".SH %s\n%s\n".formatted(title, escape(text)));
  }

  private void list(String title, Stream<Map.Entry<String, String>> entries) {
    String items =
        entries
            .map(e -> ".TP\n\\fB%s\\fR\n%s\n".formatted(escape(e.getKey()), escape(e.getValue())))
            .collect(joining());
    if (!items.isEmpty()) {
      roff.append(".SH %s\n%s".formatted(title, items));
    }
  }

  /** One line, whose dashes and quotes can be pasted, and which roff takes for no request. */
  private static String escape(String text) {
    return text.strip()
        .replaceAll("\\s+", " ")
        .replace("\\", "\\e")
        .replace("-", "\\-")
        .replace("'", "\\(aq")
        .replace("`", "\\(ga")
        .replaceFirst("^\\.", "\\\\&.");
  }
}
