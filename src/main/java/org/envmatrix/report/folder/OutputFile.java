package org.envmatrix.report.folder;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.Properties;
import java.util.regex.Pattern;
import org.apache.commons.io.function.Uncheck;
import org.envmatrix.report.text.Template;
import org.envmatrix.storage.AtomicFile;

/**
 * The tables in an output folder. Each is known as envmatrix's own by its {@link Seal}, or without
 * one by the wording in unsealed.properties.
 */
enum OutputFile {
  PAGE("index.html"),
  CELL_LIST("cells.html"),
  MARKDOWN("matrix.md"),
  PICTURE("matrix.svg"),
  BADGE("badge.svg"),
  CSV("matrix.csv"),
  JUNIT("junit.xml"),
  COMPARISON("comparison.md");

  private final String fileName;

  OutputFile(String fileName) {
    this.fileName = fileName;
  }

  Path in(Path folder) {
    return folder.resolve(fileName);
  }

  void write(Path folder, String text) throws IOException {
    if (this == CSV) {
      AtomicFile.write(in(folder), text);
    } else {
      Seal.write(in(folder), text);
    }
  }

  boolean isReplaceable(Path folder) throws IOException {
    return Seal.isReplaceable(in(folder), this::hasOurWording);
  }

  private boolean hasOurWording(String text) {
    var wordings = new Properties();
    Uncheck.run(
        () -> wordings.load(new StringReader(Template.resource("folder/unsealed.properties"))));
    String wording = wordings.getProperty(fileName);
    return wording != null && Pattern.compile(wording, Pattern.DOTALL).matcher(text).lookingAt();
  }
}
