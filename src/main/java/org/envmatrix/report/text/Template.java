package org.envmatrix.report.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.samskivert.mustache.DefaultCollector;
import com.samskivert.mustache.Mustache;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.Iterator;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.IOUtils;
import org.envmatrix.Word;

/**
 * Fills the Mustache templates among the resources of {@code report}. Each value becomes one line,
 * escaped for the template's type of file. A name that the model lacks is an error.
 */
public final class Template {
  /** Makes inline code of its content, in Markdown. */
  private static final Mustache.Lambda CODE =
      (content, out) -> out.write(Escapes.markdownCode(PlainText.line(content.execute())));

  /** A section is left out for an empty text or {@code Optional}, as it is for an empty list. */
  private static final class Sections extends DefaultCollector {
    @Override
    public Iterator<?> toIterator(Object value) {
      if (value instanceof Optional<?> optional) {
        return optional.stream().iterator();
      }
      return "".equals(value) ? Collections.emptyIterator() : super.toIterator(value);
    }
  }

  private Template() {}

  /** Takes a name such as "format/matrix.md", to which the resource adds ".mustache". */
  public static String fill(String name, Object model) {
    UnaryOperator<String> escape =
        switch (FilenameUtils.getExtension(name)) {
          case "html", "svg", "xml" -> Escapes::xml;
          case "md" -> Escapes::markdown;
          case "csv" -> Escapes::csv;
          case "txt" -> UnaryOperator.identity();
          default -> throw new IllegalArgumentException(name);
        };
    var text = new StringWriter();
    Mustache.compiler()
        .strictSections(true)
        .nullValue("")
        .withCollector(new Sections())
        .withFormatter(value -> value instanceof Word word ? word.word() : value.toString())
        .withEscaper(value -> escape.apply(PlainText.line(value)))
        .withLoader(part -> new StringReader(resource(part + ".mustache")))
        .loadTemplate(name)
        .execute(model, Map.of("code", CODE), text);
    return text.toString();
  }

  /** Its lines end in a line feed, also if Git changed them in a checkout on Windows. */
  public static String resource(String name) {
    try {
      return IOUtils.toString(Template.class.getResource("/org/envmatrix/report/" + name), UTF_8)
          .replace("\r\n", "\n");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
