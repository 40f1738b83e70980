package org.envmatrix.link;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import java.util.zip.ZipInputStream;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.envmatrix.IoFailures;

/** Goes through the files of a jar, and of the jars that a fat jar holds. */
public final class JarWalk {
  /**
   * A file, with the name of the innermost jar that holds it.
   *
   * @param content that of a file in an inner jar can be read only once, while it is visited
   */
  public record Entry(String jar, ZipEntry zip, IOSupplier<InputStream> content) {
    public String path() {
      return zip.getName();
    }

    public String fileName() {
      return path().substring(path().lastIndexOf('/') + 1);
    }
  }

  /**
   * Launchers take inner jars from the top, from main, META-INF or a folder such as BOOT-INF/lib.
   * Others are data.
   */
  private static final Pattern ON_THE_CLASS_PATH =
      Pattern.compile("([^/]+|(main|META-INF|(.*/)?lib[^/]*)/.+)\\.jar");

  private JarWalk() {}

  /** The jar's own files, as a class path offers them. */
  public static void flat(Path jar, IOConsumer<Entry> visitor) throws IOException {
    // This charset takes any name, where UTF-8 would refuse the whole jar for one.
    try (var zip = new ZipFile(jar.toFile(), ISO_8859_1)) {
      for (ZipEntry entry : Collections.list(zip.entries())) {
        visitor.accept(
            new Entry(String.valueOf(jar.getFileName()), entry, () -> zip.getInputStream(entry)));
      }
    } catch (IllegalArgumentException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  /** Also the files of its inner jars. A damaged one of those is thrown once the rest is read. */
  public static void deep(Path jar, IOConsumer<Entry> visitor) throws IOException {
    List<IOException> failures = new ArrayList<>();
    deep(jar, visitor, failures::add);
    if (!failures.isEmpty()) {
      throw failures.get(0);
    }
  }

  /** The same, where a damaged inner jar is only told of. */
  public static void deep(Path jar, IOConsumer<Entry> visitor, Consumer<IOException> damaged)
      throws IOException {
    flat(
        jar,
        entry -> {
          if (!ON_THE_CLASS_PATH.matcher(entry.path()).matches()) {
            visitor.accept(entry);
            return;
          }
          try (var inner = new ZipInputStream(entry.content().get(), ISO_8859_1)) {
            for (ZipEntry next = inner.getNextEntry(); next != null; next = inner.getNextEntry()) {
              visitor.accept(
                  new Entry(entry.fileName(), next, () -> CloseShieldInputStream.wrap(inner)));
            }
          } catch (ZipException | EOFException e) {
            damaged.accept(new IOException(entry.path() + ": " + IoFailures.describe(e), e));
          }
        });
  }
}
