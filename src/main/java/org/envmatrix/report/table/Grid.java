package org.envmatrix.report.table;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.envmatrix.Groups;
import org.envmatrix.matrix.Axis;
import org.envmatrix.matrix.Cell;
import org.envmatrix.report.square.Square;
import org.envmatrix.report.text.PlainText;
import org.envmatrix.results.Axes;
import org.envmatrix.verdict.CellResult;
import org.jspecify.annotations.Nullable;

/**
 * The results of one binding. Two axes make the rows and columns, and each combination of the other
 * axes that vary makes a panel. The overview folds all panels into one.
 */
public final class Grid {
  /** Headings longer than this together read better down the side. */
  private static final int WIDE = 48;

  /** The least width of a column, in characters. */
  private static final int SQUARE = 8;

  /** More workloads than this read better as rows than as a panel each. */
  private static final int FEW_WORKLOADS = 4;

  private final Tables tables;
  private final List<CellResult> results;
  private final Axes axes;
  private final Axis rowAxis;
  private final Axis columnAxis;
  private final List<Pair> pairs;
  private @Nullable Panel overview;

  /** Takes at least one result, in the order of the tables. */
  Grid(Tables tables, List<CellResult> results) {
    this.tables = tables;
    this.results = results;
    axes = new Axes(results);
    List<Axis> sides =
        Stream.concat(axes.varying().stream(), Stream.of(Axis.CUDA, subject()))
            .filter(axis -> !axes.values(axis).contains(Cell.ABSENT))
            .distinct()
            .toList();
    if (count(Axis.WORKLOAD) > Math.max(FEW_WORKLOADS, count(Axis.BINDING))) {
      rowAxis = Axis.WORKLOAD;
      columnAxis = sides.get(sides.get(0) == Axis.WORKLOAD ? 1 : 0);
    } else {
      boolean turned = length(sides.get(1)) > Math.max(WIDE, length(sides.get(0)));
      rowAxis = sides.get(turned ? 1 : 0);
      columnAxis = sides.get(turned ? 0 : 1);
    }
    pairs = pair(withoutFaults(), subject());
  }

  public String binding() {
    return results.get(0).axes().binding();
  }

  /** What is held against each CUDA: the binding's versions, or with no binding the workloads. */
  public Axis subject() {
    return binding().equals(Cell.ABSENT) ? Axis.WORKLOAD : Axis.BINDING;
  }

  /** How the page and its addresses name that axis. */
  public String key() {
    return subject().key(binding());
  }

  public String bindingName() {
    return subject() == Axis.BINDING ? title(Axis.BINDING) : "The program";
  }

  public Tables tables() {
    return tables;
  }

  public boolean alone() {
    return tables.grids().size() == 1;
  }

  public List<Entry> entries() {
    return results.stream().map(result -> new Entry(this, result)).toList();
  }

  public Axes axes() {
    return axes;
  }

  public String title(Axis axis) {
    return Labels.title(axis, binding());
  }

  String label(Axis axis, String value) {
    return Labels.of(axis, binding(), value);
  }

  /** By ascending CUDA, and then by version. */
  public List<Pair> pairs() {
    return pairs;
  }

  /** The pairs of each version, oldest first. */
  List<List<Pair>> pairsByVersion() {
    Map<String, List<Pair>> versions = Groups.of(pairs, Pair::version);
    return axes.values(subject()).stream()
        .filter(versions::containsKey)
        .map(versions::get)
        .toList();
  }

  public List<VersionSummary> findings() {
    return VersionSummary.of(this);
  }

  /** Empty for the only grid, which stands under the title. */
  public String heading() {
    List<Axis> shared = new ArrayList<>(sharedAxes());
    Cell any = results.get(0).axes();
    String name = shared.remove(Axis.BINDING) ? label(Axis.BINDING, any.version()) : bindingName();
    return alone() ? "" : PlainText.withRemark(name, Labels.of(any, shared));
  }

  /** Says what a square of the overview stands for, if for more than one cell. */
  public String folded() {
    List<String> parts = new ArrayList<>();
    for (Axis axis : panelAxes()) {
      List<String> values = axes.values(axis).stream().filter(value -> !value.isEmpty()).toList();
      if (axis != Axis.FAULT) {
        String names = values.size() > 6 ? values.size() + " in all" : String.join(", ", values);
        parts.add("every " + title(axis) + " (" + PlainText.line(names) + ")");
      }
    }
    return parts.isEmpty() ? "" : "A square covers " + PlainText.list(parts) + " that was tried.";
  }

  /** The values that all cells share and no heading shows, such as "Java 17, base glibc-2.34". */
  public String shared() {
    return Labels.of(results.get(0).axes(), sharedAxes());
  }

  private List<Axis> sharedAxes() {
    return Arrays.stream(Axis.values())
        .filter(axis -> count(axis) == 1 && offGrid(axis))
        .filter(axis -> axis != Axis.BINDING || subject() == axis)
        .filter(axis -> axis != Axis.FAULT || results.get(0).faulted())
        .toList();
  }

  /** The axes that vary and are neither rows nor columns. */
  private List<Axis> panelAxes() {
    return axes.varying().stream().filter(this::offGrid).toList();
  }

  public List<Panel> panels() {
    List<Axis> panelAxes = panelAxes();
    return Groups.of(results, cell -> Labels.of(cell.axes(), panelAxes)).entrySet().stream()
        .map(panel -> Panel.of(this, panel.getKey(), rowAxis, columnAxis, panel.getValue()))
        .toList();
  }

  /**
   * The broader axis runs down the side, newest first. Faults stay out unless they are labelled.
   */
  public Panel overview() {
    if (overview == null) {
      overview = fold();
    }
    return overview;
  }

  private Panel fold() {
    boolean turned = rowAxis != Axis.WORKLOAD && breadth(columnAxis) > breadth(rowAxis);
    Axis down = turned ? columnAxis : rowAxis;
    Axis across = turned ? rowAxis : columnAxis;
    List<CellResult> cells = offGrid(Axis.FAULT) && !pairs.isEmpty() ? withoutFaults() : results;
    Panel panel = Panel.of(this, "", down, across, cells);
    if (Axes.isVersion(down)) {
      Collections.reverse(panel.side());
    }
    return panel;
  }

  private static List<Pair> pair(List<CellResult> results, Axis subject) {
    List<Pair> pairs = new ArrayList<>();
    Groups.of(results, cell -> List.of(cell.axes().get(subject), cell.axes().cuda()))
        .forEach(
            (key, cells) ->
                pairs.add(new Pair(key.get(0), key.get(1), Square.ofCells(cells), cells)));
    return pairs;
  }

  private List<CellResult> withoutFaults() {
    return results.stream().filter(cell -> !cell.faulted()).toList();
  }

  private boolean offGrid(Axis axis) {
    return axis != rowAxis && axis != columnAxis;
  }

  private int count(Axis axis) {
    return axes.values(axis).size();
  }

  /** About how many characters its values take as columns. */
  private int breadth(Axis axis) {
    return axes.values(axis).stream().mapToInt(value -> Math.max(value.length(), SQUARE)).sum();
  }

  private int length(Axis axis) {
    return axes.values(axis).stream().mapToInt(String::length).sum();
  }
}
