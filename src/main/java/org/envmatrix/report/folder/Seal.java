package org.envmatrix.report.folder;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.envmatrix.storage.AtomicFile;
import org.envmatrix.storage.Sha256;

/**
 * A comment on a file's last line, with a checksum of all that is above it. It shows that envmatrix
 * wrote the file and that nobody has edited it, wherever the file has been copied since. A CSV has
 * no comments, so there a field of the last row holds the checksum.
 */
public final class Seal {
  private static final String WORDS = "Written by envmatrix, checksum ";

  private static final Pattern FIELD = Pattern.compile("(?s).*,envmatrix:(\\p{XDigit}{16})");

  /** No table comes near this, so a larger file is not read. */
  private static final long LARGEST = 100_000_000;

  private Seal() {}

  /** For YAML, Markdown, HTML, XML and CSV. The text ends with a line feed. */
  public static void write(Path file, String text) throws IOException {
    String bytes = new String(text.getBytes(UTF_8), ISO_8859_1);
    String sealed = isCsv(file) ? withField(bytes) : bytes + line(file, bytes) + "\n";
    AtomicFile.write(file, out -> out.write(sealed.getBytes(ISO_8859_1)));
  }

  /**
   * Whether the file is absent, or is as envmatrix wrote it.
   *
   * @param unsealed recognises a text that envmatrix wrote without a seal
   */
  static boolean isReplaceable(Path file, Predicate<String> unsealed) throws IOException {
    if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
      return !Files.exists(file, LinkOption.NOFOLLOW_LINKS);
    } else if (Files.size(file) > LARGEST) {
      return false;
    }
    String text = Files.readString(file, ISO_8859_1).stripTrailing();
    if (isCsv(file) && FIELD.matcher(text).lookingAt()) {
      return text.equals(withField(text));
    }
    int last = text.lastIndexOf('\n') + 1;
    return text.contains(WORDS)
        ? text.substring(last).equals(line(file, text.substring(0, last)))
        : unsealed.test(text.replace("\r\n", "\n"));
  }

  private static boolean isCsv(Path file) {
    return file.toString().endsWith(".csv");
  }

  /** Fills the field with the checksum of all that is around it. */
  private static String withField(String csv) {
    Matcher field = FIELD.matcher(csv);
    if (!field.lookingAt()) {
      return csv;
    }
    String before = csv.substring(0, field.start(1));
    String after = csv.substring(field.end(1));
    return before + checksum(before + after.stripTrailing()) + after;
  }

  /** Line ends do not count, since Git changes them on Windows. */
  private static String checksum(String bytes) {
    return Sha256.of(bytes.replace("\r", "").getBytes(ISO_8859_1)).substring(0, 16);
  }

  private static String line(Path file, String bytes) {
    String seal = WORDS + checksum(bytes);
    return file.toString().endsWith(".yaml") ? "# " + seal : "<!-- " + seal + " -->";
  }
}
