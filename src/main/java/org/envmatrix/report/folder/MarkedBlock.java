package org.envmatrix.report.folder;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.ArrayList;
import java.util.List;
import org.envmatrix.InputException;
import org.envmatrix.IoFailures;
import org.envmatrix.redact.Redaction;
import org.envmatrix.report.table.Tables;
import org.envmatrix.report.text.Template;
import org.envmatrix.results.Results;
import org.envmatrix.storage.AtomicFile;

/** The part of a user's Markdown file that holds the table. Every other byte of the file stays. */
public record MarkedBlock(Path file, String head, String tail) {
  private static final String START = "<!-- envmatrix:start -->";
  private static final String END = "<!-- envmatrix:end -->";
  private static final String BYTE_ORDER_MARK = new String("\uFEFF".getBytes(UTF_8), ISO_8859_1);

  /** Markers inside a fenced code block are examples, and do not count. */
  public static MarkedBlock find(Path file) throws IOException {
    String text = read(file);
    List<Integer> starts = new ArrayList<>();
    List<Integer> ends = new ArrayList<>();
    String fence = "";
    int offset = 0;
    for (String whole : text.split("(?<=\n)", -1)) {
      String line = whole.replace(BYTE_ORDER_MARK, "").strip();
      if (!fence.isEmpty()) {
        fence = line.startsWith(fence) && line.matches("`+|~+") ? "" : fence;
      } else if (line.matches("`{3,}[^`]*|~{3,}.*")) {
        fence = line.replaceFirst("^(`+|~+).*", "$1");
      } else if (line.equals(START)) {
        starts.add(offset + whole.length());
      } else if (line.equals(END)) {
        ends.add(offset);
      }
      offset += whole.length();
    }
    if (starts.size() != 1 || ends.size() != 1 || starts.get(0) > ends.get(0)) {
      throw new InputException(
          "%s: needs one line %s and, below it, one line %s. The table goes between them."
              .formatted(file, START, END));
    }
    return new MarkedBlock(
        file.toRealPath(), text.substring(0, starts.get(0)), text.substring(ends.get(0)));
  }

  public void fill(Results results) throws IOException {
    var tables = new Tables(results.redacted(Redaction.anywhere()));
    String table = Template.fill("format/block.md", tables);
    byte[] block = table.replace("\n", head.endsWith("\r\n") ? "\r\n" : "\n").getBytes(UTF_8);
    var posix = Files.getFileAttributeView(file, PosixFileAttributeView.class);
    var permissions = posix == null ? null : posix.readAttributes().permissions();
    AtomicFile.write(
        file,
        out -> {
          out.write(head.getBytes(ISO_8859_1));
          out.write(block);
          out.write(tail.getBytes(ISO_8859_1));
        });
    if (permissions != null) {
      Files.setPosixFilePermissions(file, permissions);
    }
  }

  /** One character for each byte, so that no encoding is disturbed. */
  private static String read(Path file) {
    try {
      return Files.readString(file, ISO_8859_1);
    } catch (IOException e) {
      throw new InputException(
          Files.isDirectory(file) ? file + ": is a folder." : IoFailures.describe(e), e);
    }
  }
}
