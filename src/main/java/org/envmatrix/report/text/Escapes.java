package org.envmatrix.report.text;

import java.util.regex.Pattern;
import org.apache.commons.text.translate.CsvTranslators;

/** Keeps a {@link PlainText#line} from being read as markup or as a formula. */
final class Escapes {
  private static final Pattern NOT_IN_XML = Pattern.compile("[\\p{Cs}\\uFFFE\\uFFFF]");
  private static final Pattern MARKDOWN =
      Pattern.compile("[\\\\`*_\\[\\]<>&|~#$@]|:(?=\\S)|(?<=www)\\.");
  private static final Pattern BACKTICKS = Pattern.compile("`+");

  /** In many countries, a spreadsheet starts a new field after a semicolon too. */
  private static final Pattern FORMULA = Pattern.compile("^(?=[=+@-])|;(?=[ \"]*[=+@-])");

  private Escapes() {}

  /** For content and double-quoted attributes. What XML cannot hold becomes U+FFFD. */
  static String xml(String line) {
    return NOT_IN_XML
        .matcher(line)
        .replaceAll("\uFFFD")
        .replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;");
  }

  /** For GitHub's flavour, and a line that does not begin a block. */
  static String markdown(String line) {
    return MARKDOWN.matcher(line).replaceAll("\\\\$0");
  }

  static String markdownCode(String line) {
    int longest =
        BACKTICKS.matcher(line).results().mapToInt(run -> run.end() - run.start()).max().orElse(0);
    String fence = "`".repeat(longest + 1);
    return longest == 0 ? fence + line + fence : fence + " " + line + " " + fence;
  }

  /** One field, with an apostrophe before anything that a spreadsheet would calculate. */
  static String csv(String line) {
    return new CsvTranslators.CsvEscaper().translate(FORMULA.matcher(line).replaceAll("$0'"));
  }
}
