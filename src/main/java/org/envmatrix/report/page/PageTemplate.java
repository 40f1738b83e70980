package org.envmatrix.report.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.text.StringSubstitutor;
import org.envmatrix.report.square.SquareKind;
import org.envmatrix.report.table.Summary;
import org.envmatrix.report.table.Tables;
import org.envmatrix.report.text.Xml;

/** Fills the {{slots}} of a page that is a resource of this package. */
final class PageTemplate {
  private PageTemplate() {}

  /** The slots hold HTML. Every page also gets the slots for its title, scope and style. */
  static String fill(String name, Tables tables, Map<String, String> own) throws IOException {
    Map<String, String> slots = new HashMap<>(own);
    slots.put("name", Xml.text(tables.name()));
    slots.put("scope", Xml.text(Summary.scope(tables.results())));
    slots.put("style", resource("page.css") + icons());
    return new StringSubstitutor(slots, "{{", "}}", '\0')
        .setDisableSubstitutionInValues(true)
        .replace(resource(name));
  }

  static String resource(String name) throws IOException {
    try (InputStream in = Objects.requireNonNull(PageTemplate.class.getResourceAsStream(name))) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  /** As style and not as elements, which a table of thousands of squares would pay for. */
  private static String icons() {
    var css = new StringBuilder();
    for (SquareKind kind : SquareKind.values()) {
      css.append('.').append(kind.word()).append(" { --icon: url(\"data:image/svg+xml,");
      css.append("%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 16 16' fill='none'");
      css.append(" stroke='black' stroke-width='2' stroke-linecap='round' stroke-linejoin='round'");
      css.append("%3E%3Cpath d='").append(kind.icon()).append("'/%3E%3C/svg%3E\"); }\n");
    }
    return css.toString();
  }
}
