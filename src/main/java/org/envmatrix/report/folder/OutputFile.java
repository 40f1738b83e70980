package org.envmatrix.report.folder;

import java.io.IOException;
import java.nio.file.Path;

/**
 * The tables in an output folder. Each is known as envmatrix's own by its {@link Seal}, or without
 * one by {@link Unsealed}.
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
    Seal.write(in(folder), text);
  }

  boolean isReplaceable(Path folder) throws IOException {
    return Seal.isReplaceable(in(folder), text -> new Unsealed(folder).isOurs(this, text));
  }
}
