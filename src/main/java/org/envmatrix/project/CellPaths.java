package org.envmatrix.project;

import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Where the paths of this machine lie in a cell.
 *
 * @param top the folder that the cell's /tmp stands for
 * @param root the top of the whole build. A file outside {@code top} keeps its path from there, as
 *     those do that a matrix file in that folder names.
 */
record CellPaths(Path top, Path root) {
  static final String TOP = "/tmp";

  private static final String REST = "[^\\s:;,=\"']*";
  private static final String IN_EVERY_CELL = "/+|/tmp/?|/(dev|proc|sys)/.*";

  String of(Path path) {
    String name = name(path);
    return name.isEmpty() ? TOP : TOP + "/" + name;
  }

  /** Its path from the cell's /tmp. */
  String name(Path path) {
    return FileTree.name(path.startsWith(root) && !path.startsWith(top) ? root : top, path);
  }

  /** The text with each of the project's paths in it translated. */
  String translate(String text) {
    return Pattern.compile(ofProject())
        .matcher(text)
        .replaceAll(
            found -> {
              String end = found.group().endsWith("/") ? "/" : "";
              return Matcher.quoteReplacement(of(pathOf(found.group())) + end);
            });
  }

  /** Whether the text names something that this machine has, and a cell with these files lacks. */
  boolean namesAbsentFile(String text, Collection<String> namesInCell) {
    return Pattern.compile(ofProject() + "|(?:(?<=file:)|(?<![\\w./*)}\\]-]))/" + REST)
        .matcher(text)
        .results()
        .filter(found -> !found.group().matches(IN_EVERY_CELL))
        .map(found -> pathOf(found.group()))
        .filter(Files::exists)
        .map(path -> name(path) + "/")
        .anyMatch(
            name ->
                !name.equals("/")
                    && namesInCell.stream()
                        .noneMatch(has -> name.startsWith(has + "/") || has.startsWith(name)));
  }

  private String ofProject() {
    return "(?:%s|%s)(?![\\w.-])%s"
        .formatted(Pattern.quote(top.toString()), Pattern.quote(root.toString()), REST);
  }

  private Path pathOf(String text) {
    try {
      return Path.of(text).toAbsolutePath().normalize();
    } catch (InvalidPathException e) {
      return top;
    }
  }
}
