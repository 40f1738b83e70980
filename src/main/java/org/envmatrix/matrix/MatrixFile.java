package org.envmatrix.matrix;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.envmatrix.InputException;
import org.envmatrix.matrix.yaml.YamlFields;
import org.envmatrix.matrix.yaml.YamlFile;
import org.envmatrix.matrix.yaml.YamlNode;

/**
 * A matrix file that has been read and checked. Each section has a reader of its own.
 *
 * @param programs the user's own workloads, by name
 * @param bindings the jars of each unreleased build, by its name on a binding's axis
 * @param lines where each KEY=VALUE first stands; none for a default or what {@code all} brought in
 */
public record MatrixFile(
    Path path,
    Matrix matrix,
    Map<String, UserProgram> programs,
    Map<String, LocalFiles> bindings,
    Map<String, Integer> lines,
    int matrixLine) {
  static final List<String> SECTIONS =
      List.of("name", "matrix", "expect", "workloads", "bindings", "nodes");

  /** Whatever is wrong with the file is an {@link InputException} that starts with its path. */
  public static MatrixFile read(Path path, Vocabulary vocabulary, ProgramFinder finder) {
    return read(YamlFile.read(path), vocabulary, finder);
  }

  /**
   * These cells, checked as if a file at the path held them.
   *
   * @param workloads the user's own, in maps and lists with the keys of the section of that name
   */
  public static MatrixFile of(
      Path path,
      List<Cell> cells,
      Map<String, ?> workloads,
      Vocabulary vocabulary,
      ProgramFinder finder) {
    var include = Map.of("include", cells.stream().map(Cell::byKey).toList());
    var content = Map.of("matrix", include, "workloads", workloads);
    return read(YamlFile.of(path, content), vocabulary, finder);
  }

  private static MatrixFile read(YamlNode root, Vocabulary vocabulary, ProgramFinder finder) {
    Path path = root.file();
    YamlFields sections = root.fields(SECTIONS, MatrixSection.keys(vocabulary));
    YamlNode axes = sections.byKey().get("matrix");
    if (axes == null) {
      throw root.error(
          "%s needs 'matrix:' with 'cuda:' and a binding such as '%s:' under it."
              .formatted(
                  sections.byKey().isEmpty() ? "the file is empty. It" : "the file",
                  vocabulary.bindings().get(0).name()));
    }
    var own = new OwnWorkloads(LocalSections.workloads(sections, vocabulary), finder);
    Map<String, LocalFiles> bindings = LocalSections.bindings(sections);
    var values = new AxisValues(vocabulary, own, bindings.keySet());

    List<Cell> cells = new MatrixSection(vocabulary, values, own.programs()).read(axes);
    own.requireSomethingToRun(cells);
    List<Expectation> expectations =
        ExpectSection.read(sections.items("expect"), cells, values, vocabulary);
    String name = sections.text("name");
    String title =
        name == null
            ? String.valueOf(path.getFileName()).replaceFirst("\\.ya?ml$", "")
            : name.strip();
    var matrix = new Matrix(title, cells, expectations, NodesSection.read(sections));
    return new MatrixFile(path, matrix, own.programs(), bindings, values.lines(), axes.line());
  }

  /** Whether the value is in the matrix only because {@code all} stands for it. */
  public boolean cameFromAll(String key, String value) {
    return !lines.containsKey(key + "=" + value) && lines.containsKey(key + "=" + Axis.ALL);
  }

  /** For a value that is well formed and yet cannot be had: "file:line: problem". */
  public InputException badValue(String key, String value, String problem) {
    return YamlFile.error(path, lines.getOrDefault(key + "=" + value, matrixLine), problem);
  }
}
