package org.envmatrix.matrix;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.envmatrix.InputException;
import org.envmatrix.matrix.yaml.YamlFields;
import org.envmatrix.matrix.yaml.YamlMistakes;
import org.envmatrix.matrix.yaml.YamlNode;
import org.jspecify.annotations.Nullable;

/**
 * Paths and patterns in a matrix file. They are looked for only when a cell needs them, so a jar
 * that is not built yet stops no other cell.
 */
public final class LocalFiles {
  private final Path base;
  private final YamlNode entry;
  private final List<YamlNode> patterns;

  /** Files that were found in a project, with their names. */
  private final Map<Path, String> known;

  private final Map<Path, DeclaredJar> declared;
  private final @Nullable InputException trouble;

  LocalFiles(YamlFields entry, String key) {
    this(entry.owner(), entry.items(key), Map.of(), Map.of(), null);
    patterns.forEach(YamlNode::text);
  }

  private LocalFiles(
      YamlNode entry,
      List<YamlNode> patterns,
      Map<Path, String> known,
      Map<Path, DeclaredJar> declared,
      @Nullable InputException trouble) {
    this.base = entry.file().toAbsolutePath().resolveSibling("").normalize();
    this.entry = entry;
    this.patterns = patterns;
    this.known = known;
    this.declared = declared;
    this.trouble = trouble;
  }

  /** Just these files in place of the patterns, each with what {@link #name} is to give. */
  public LocalFiles holding(Map<Path, String> files) {
    return new LocalFiles(entry, List.of(), files, Map.of(), null);
  }

  /** The same files, of which a build knows these. */
  public LocalFiles declaring(Map<Path, DeclaredJar> jars) {
    return new LocalFiles(entry, patterns, known, jars, trouble);
  }

  public Map<Path, DeclaredJar> declared() {
    return declared;
  }

  /** Files for which {@link #find} throws this. */
  LocalFiles failingWith(InputException trouble) {
    return new LocalFiles(entry, List.of(), Map.of(), Map.of(), trouble);
  }

  public boolean isEmpty() {
    return patterns.isEmpty() && known.isEmpty() && trouble == null;
  }

  /** Files and folders in the order given. A pattern that matches none is an input error. */
  public List<Path> find() throws IOException {
    if (trouble != null) {
      throw trouble;
    }
    List<Path> found = new ArrayList<>(known.keySet());
    for (YamlNode pattern : patterns) {
      List<Path> matches = matches(pattern.anyText().replace('\\', '/'));
      if (matches.isEmpty()) {
        throw pattern.error(
            "no file is named or matches " + YamlMistakes.quote(pattern.text()) + ".");
      }
      found.addAll(matches);
    }
    return found.stream().distinct().toList();
  }

  /** Its path from the matrix file's folder, or its bare name if it lies elsewhere. */
  public String name(Path found) {
    Path name = found.startsWith(base) ? base.relativize(found) : found.getFileName();
    return known.getOrDefault(found, String.valueOf(name));
  }

  /** A mistake in the files, reported at the line that names them. */
  public InputException error(String problem) {
    return (patterns.isEmpty() ? entry : patterns.get(0)).error(problem);
  }

  private List<Path> matches(String pattern) throws IOException {
    int star = pattern.indexOf('*');
    if (star < 0) {
      return Stream.of(base.resolve(pattern).normalize()).filter(Files::exists).toList();
    }
    int fixed = pattern.lastIndexOf('/', star) + 1;
    Path folder = base.resolve(pattern.substring(0, fixed)).normalize();
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    String glob = pattern.substring(fixed).replaceAll("[\\[\\]{}?]", "\\\\$0");
    PathMatcher matcher =
        folder.getFileSystem().getPathMatcher("glob:" + glob.replace("**/", "{**/,}"));
    int depth = glob.contains("**") ? Integer.MAX_VALUE : glob.split("/").length;
    Path real = folder.toRealPath();
    try (Stream<Path> tree = Files.walk(real, depth)) {
      return tree.skip(1)
          .map(real::relativize)
          .filter(matcher::matches)
          .sorted()
          .map(folder::resolve)
          .toList();
    }
  }
}
