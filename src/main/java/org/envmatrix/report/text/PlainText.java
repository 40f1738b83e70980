package org.envmatrix.report.text;

import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.text.WordUtils;
import org.jspecify.annotations.Nullable;

/** Makes text from logs and users' files safe to show. */
public final class PlainText {
  private static final Pattern COLOUR = Pattern.compile("\\e\\[[0-9;]*[A-Za-z]");
  private static final Pattern UNSEEN = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Z}]+");

  private PlainText() {}

  /** One line, with no control character and nothing that reorders text. Empty for null. */
  public static String line(@Nullable String text) {
    if (text == null) {
      return "";
    } else if (isPlain(text)) {
      return text.strip();
    }
    return UNSEEN.matcher(COLOUR.matcher(text).replaceAll("")).replaceAll(" ").strip();
  }

  /** Nearly all text is, and looking is far cheaper than the patterns. */
  private static boolean isPlain(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) < ' ' || text.charAt(i) > '~') {
        return false;
      }
    }
    return !text.contains("  ");
  }

  public static String shorten(String line, int longest) {
    return line.length() <= longest ? line : line.substring(0, longest) + "...";
  }

  /** Such as "a, b and c". */
  public static String list(List<String> items) {
    int last = items.size() - 1;
    return last < 1
        ? String.join("", items)
        : String.join(", ", items.subList(0, last)) + " and " + items.get(last);
  }

  /** Such as "a, b and 7 more", with no more than so many parts. */
  public static String list(List<String> items, int most) {
    return items.size() <= most
        ? list(items)
        : String.join(", ", items.subList(0, most - 1))
            + " and "
            + (items.size() - most + 1)
            + " more";
  }

  /** Adds the remark in brackets, if there is one. */
  public static String withRemark(String text, String remark) {
    return remark.isEmpty() ? text : text + " (" + remark + ")";
  }

  /** No lines for no text. */
  public static List<String> wrap(String indent, String text, int width) {
    return WordUtils.wrap(text, width - indent.length(), "\n", false)
        .lines()
        .map(line -> indent + line)
        .toList();
  }

  public static String count(long count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }
}
