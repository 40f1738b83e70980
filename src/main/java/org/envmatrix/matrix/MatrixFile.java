package org.envmatrix.matrix;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.envmatrix.InputException;
import org.envmatrix.matrix.yaml.YamlFields;
import org.envmatrix.matrix.yaml.YamlFile;
import org.envmatrix.matrix.yaml.YamlNode;

/** A matrix file that has been read and checked. Each section has a reader of its own. */
public final class MatrixFile {
  static final List<String> SECTIONS =
      List.of("name", "matrix", "expect", "workloads", "bindings", "nodes");

  private final Path path;
  private final Matrix matrix;
  private final Map<String, UserProgram> programs;
  private final Map<String, LocalFiles> bindings;
  private final AxisValues values;
  private final int matrixLine;

  /** Whatever is wrong with the file is an {@link InputException} that starts with its path. */
  public static MatrixFile read(Path path, Vocabulary vocabulary, ProgramFinder finder) {
    return new MatrixFile(path, YamlFile.read(path), vocabulary, finder);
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
    return new MatrixFile(
        path,
        YamlFile.of(path, Map.of("matrix", include, "workloads", workloads)),
        vocabulary,
        finder);
  }

  private MatrixFile(Path path, YamlNode root, Vocabulary vocabulary, ProgramFinder finder) {
    this.path = path;
    YamlFields sections = root.fields(SECTIONS, MatrixSection.keys(vocabulary));
    YamlNode axes = sections.byKey().get("matrix");
    if (axes == null) {
      throw root.error(
          "%s needs 'matrix:' with 'cuda:' and a binding such as '%s:' under it."
              .formatted(
                  sections.byKey().isEmpty() ? "the file is empty. It" : "the file",
                  vocabulary.bindings().get(0).name()));
    }
    matrixLine = axes.line();
    var own = new OwnWorkloads(LocalSections.workloads(sections, vocabulary), finder);
    programs = own.programs();
    bindings = LocalSections.bindings(sections);
    values = new AxisValues(vocabulary, own, bindings.keySet());

    List<Cell> cells = new MatrixSection(vocabulary, values, programs).read(axes);
    own.requireSomethingToRun(cells);
    List<Expectation> expectations =
        ExpectSection.read(sections.items("expect"), cells, values, vocabulary);
    String name = sections.text("name");
    String title =
        name == null
            ? String.valueOf(path.getFileName()).replaceFirst("\\.ya?ml$", "")
            : name.strip();
    matrix = new Matrix(title, cells, expectations, NodesSection.read(sections));
  }

  /** The user's own workloads, by name. */
  public Map<String, UserProgram> programs() {
    return programs;
  }

  /** The jars of each unreleased build, by the name that stands for it on a binding's axis. */
  public Map<String, LocalFiles> bindings() {
    return bindings;
  }

  public Path path() {
    return path;
  }

  public Matrix matrix() {
    return matrix;
  }

  /** Whether the value is in the matrix only because {@code all} stands for it. */
  public boolean cameFromAll(String key, String value) {
    return values.lineOf(key, value).isEmpty() && values.lineOf(key, Axis.ALL).isPresent();
  }

  /** For a value that is well formed and yet cannot be had: "file:line: problem". */
  public InputException badValue(String key, String value, String problem) {
    return YamlFile.error(path, values.lineOf(key, value).orElse(matrixLine), problem);
  }
}
