package org.envmatrix.report.table;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.envmatrix.report.text.PlainText;
import org.envmatrix.verdict.CellResult;
import org.envmatrix.verdict.Status;
import org.envmatrix.verdict.Verdict;
import org.jspecify.annotations.Nullable;

/** The cells that share a cause and a stage. Their evidence and remedies may still differ. */
public record Footnote(int number, Status status, String heading, List<Detail> details) {

  /** The cells with the very same evidence and remedy. Either may be empty. */
  public record Detail(String evidence, String remedy, List<CellResult> cells) {}

  /** Numbered from 1, in the order of the cells. */
  static List<Footnote> of(List<CellResult> cells) {
    List<Footnote> notes = new ArrayList<>();
    List<CellResult> noted =
        cells.stream().filter(cell -> !cell.verdict().status().works()).toList();
    Groups.of(noted, cell -> heading(cell.verdict()))
        .forEach(
            (heading, alike) ->
                notes.add(
                    new Footnote(
                        notes.size() + 1,
                        alike.get(0).verdict().status(),
                        heading,
                        details(alike))));
    return notes;
  }

  public List<CellResult> cells() {
    return details.stream().flatMap(detail -> detail.cells.stream()).toList();
  }

  private static List<Detail> details(List<CellResult> cells) {
    return Groups.of(
            cells, cell -> List.of(line(cell.verdict().evidence()), line(cell.verdict().remedy())))
        .entrySet()
        .stream()
        .map(same -> new Detail(same.getKey().get(0), same.getKey().get(1), same.getValue()))
        .toList();
  }

  private static String line(@Nullable String text) {
    return PlainText.line(Objects.toString(text, ""));
  }

  private static String heading(Verdict verdict) {
    if (verdict instanceof Verdict.Fail fail) {
      String driver = fail.needsDriver();
      return (driver == null ? "" : "needs driver " + line(driver) + ": ")
          + fail.cause().word()
          + " at stage "
          + fail.stage().word();
    }
    return verdict instanceof Verdict.Skipped
        ? "skipped: nothing to test"
        : "error: not tested, which says nothing about compatibility";
  }
}
