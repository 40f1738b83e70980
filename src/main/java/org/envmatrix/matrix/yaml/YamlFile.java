package org.envmatrix.matrix.yaml;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.envmatrix.InputException;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.ReaderException;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.reader.UnicodeReader;
import org.yaml.snakeyaml.resolver.Resolver;

/** Parses one YAML document within fixed limits. Scalars stay text, and no alias is expanded. */
public final class YamlFile {
  /** The line of a value that was built in code. */
  static final int NO_LINE = 0;

  private static final int MAX_BYTES = 4 << 20;
  private static final int MAX_LINE = 250_000;
  private static final int MAX_ALIASES = 1000;
  private static final int MAX_DEPTH = 20;
  private static final int MAX_VALUES = 150_000;

  private YamlFile() {}

  /** Maps, lists and strings as if a file of this name held them. */
  public static YamlNode of(Path file, Map<String, ?> content) {
    return new YamlNode(file, "the file", new Yaml().represent(content), NO_LINE);
  }

  public static YamlNode read(Path file) {
    return parse(file, text(file));
  }

  /** The file is only named in messages. An empty one gives a node with no value. */
  public static YamlNode parse(Path file, String text) {
    Iterator<String> lines = text.lines().iterator();
    for (int i = 0; lines.hasNext(); i++) {
      // The parser's time grows with the square of a word's length.
      if (lines.next().length() > MAX_LINE) {
        throw error(
            file, i + 1, "the line is longer than the limit of " + MAX_LINE + " characters.");
      }
    }
    var options = new LoaderOptions();
    options.setCodePointLimit(MAX_BYTES);
    options.setMaxAliasesForCollections(MAX_ALIASES);
    options.setNestingDepthLimit(MAX_DEPTH);
    var reader = new StreamReader(new StringReader(text));
    try {
      var composer = new Composer(counting(file, reader, options), new Resolver(), options);
      Node root = composer.getSingleNode();
      if (root == null) {
        return new YamlNode(file, "the file", new Yaml().represent(null), 1);
      }
      return new YamlNode(file, "the file", root, root.getStartMark().getLine() + 1);
    } catch (MarkedYAMLException e) {
      throw syntaxError(file, text.lines().toList(), e);
    } catch (ReaderException e) {
      long line = text.substring(0, text.indexOf(e.getCodePoint()) + 1).lines().count();
      throw error(
          file,
          (int) line,
          "the control character U+%04X cannot be in YAML. Save the file as UTF-8 text."
              .formatted(e.getCodePoint()));
    } catch (YAMLException e) {
      throw error(file, reader.getLine() + 1, limitPassed(String.valueOf(e.getMessage())));
    }
  }

  /** A value takes some hundred bytes of heap, however short it is. */
  private static ParserImpl counting(Path file, StreamReader reader, LoaderOptions options) {
    return new ParserImpl(reader, options) {
      private int values;

      @Override
      public Event getEvent() {
        Event event = super.getEvent();
        if (event instanceof NodeEvent && ++values > MAX_VALUES) {
          throw error(
              file,
              reader.getLine() + 1,
              "more than the limit of " + MAX_VALUES + " keys and values.");
        }
        return event;
      }
    };
  }

  public static InputException error(Path file, int line, String problem) {
    return line == NO_LINE ? new InputException(problem) : new MistakeAtLine(file, line, problem);
  }

  private static String text(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(MAX_BYTES + 1);
      if (bytes.length > MAX_BYTES) {
        throw new InputException(
            "%s: larger than the limit of %d MiB for a matrix file."
                .formatted(file, MAX_BYTES >> 20));
      }
      var text = new StringWriter();
      try (Reader reader = new UnicodeReader(new ByteArrayInputStream(bytes))) {
        reader.transferTo(text);
      }
      return text.toString();
    } catch (NoSuchFileException e) {
      throw new InputException(file + ": no such file.", e);
    } catch (AccessDeniedException e) {
      throw new InputException(file + ": no permission to read it.", e);
    } catch (CharacterCodingException e) {
      throw new InputException(file + ": not UTF-8 text. Save it with the UTF-8 encoding.", e);
    } catch (IOException e) {
      throw new InputException(file + ": cannot be read: " + e.getMessage(), e);
    }
  }

  private static String limitPassed(String message) {
    if (message.contains("aliases")) {
      return "more than the limit of " + MAX_ALIASES + " aliases of lists and mappings.";
    }
    return message.contains("Nesting")
        ? "nested deeper than the limit of " + MAX_DEPTH + " levels."
        : "not valid YAML: " + message;
  }

  private static InputException syntaxError(Path file, List<String> lines, MarkedYAMLException e) {
    String context = Objects.toString(e.getContext(), "");
    String problem = Objects.toString(e.getProblem(), "");
    boolean opened = context.matches(".*(flow sequence|flow mapping|quoted scalar|simple key)");
    Mark mark = opened && e.getContextMark() != null ? e.getContextMark() : e.getProblemMark();
    int line = Math.min(mark.getLine(), lines.size() - 1);
    for (int i = 0; i <= line; i++) {
      // The parser notices a false space around a key only on a later line, if at all.
      if (YamlMistakes.hasFalseSpace(lines.get(i))) {
        return error(file, i + 1, "not valid YAML. " + YamlMistakes.in(lines.get(i)).orElseThrow());
      }
    }
    return error(file, line + 1, cause(context, problem, lines.get(line)));
  }

  private static String cause(String context, String problem, String line) {
    if (context.contains("single document")) {
      return "a second YAML document starts here. The file may hold only one: remove the '---'.";
    }
    if (problem.contains("(TAB)") || line.matches(" *\t.*")) {
      return "YAML does not allow a tab here. Use spaces.";
    }
    if (line.startsWith("```")) {
      return "a Markdown code fence is not YAML. Remove the lines with ```.";
    }
    if (problem.contains("undefined alias")) {
      return "no earlier anchor ('&name') defines this alias. Quote a value that starts with '*'.";
    }
    String slip = YamlMistakes.in(line).map(s -> " " + s).orElse("");
    String shown = YamlMistakes.quote(line.strip());
    if (context.contains("flow") && line.matches(".*[\\[,] *[\\w.:-]+\\{\\w+}.*")) {
      return "a value with braces needs quotes inside brackets, as in [\"a:b:{version}\"].";
    }
    if (context.contains("flow") || context.contains("quoted scalar")) {
      return "a bracket, brace or quote in "
          + shown
          + " is not closed, or a comma is missing."
          + slip;
    }
    if (context.contains("simple key")) {
      return shown + " is not 'key: value'." + slip;
    }
    if (context.contains("block") || problem.contains("not allowed here")) {
      return shown
          + " does not fit the lines before it."
          + (slip.isEmpty()
              ? " Check the indentation, and the colon on the line above. A value with ': ' in it needs quotes."
              : slip);
    }
    return shown + " is not valid YAML: " + YamlMistakes.visible(problem) + "." + slip;
  }
}
