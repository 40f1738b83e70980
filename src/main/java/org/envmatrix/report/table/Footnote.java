package org.envmatrix.report.table;

import static org.envmatrix.report.text.PlainText.line;

import java.util.ArrayList;
import java.util.List;
import org.envmatrix.Groups;
import org.envmatrix.verdict.Cause;
import org.envmatrix.verdict.Status;
import org.envmatrix.verdict.Verdict;

/** The cells that share a cause and a stage. Their evidence and remedies may still differ. */
public record Footnote(int number, Status status, String heading, List<Detail> details) {

  /** The cells with the very same evidence and remedy. Either may be empty. */
  public record Detail(String evidence, String remedy, List<Entry> cells) {}

  /** Numbered from 1, in the order of the cells. */
  static List<Footnote> of(List<Entry> cells) {
    List<Footnote> notes = new ArrayList<>();
    List<Entry> noted = cells.stream().filter(cell -> !verdict(cell).status().works()).toList();
    for (List<Entry> alike : Groups.of(noted, cell -> heading(verdict(cell))).values()) {
      Verdict first = verdict(alike.get(0));
      notes.add(new Footnote(notes.size() + 1, first.status(), heading(first), details(alike)));
    }
    return notes;
  }

  public List<Entry> cells() {
    return details.stream().flatMap(detail -> detail.cells.stream()).toList();
  }

  private static List<Detail> details(List<Entry> cells) {
    List<Detail> details = new ArrayList<>();
    Groups.of(cells, cell -> List.of(line(verdict(cell).evidence()), line(verdict(cell).remedy())))
        .forEach((words, alike) -> details.add(new Detail(words.get(0), words.get(1), alike)));
    return details;
  }

  private static Verdict verdict(Entry cell) {
    return cell.result().verdict();
  }

  private static String heading(Verdict verdict) {
    if (verdict instanceof Verdict.Fail fail) {
      String driver = fail.needsDriver();
      String blame = driver == null ? "" : "needs driver " + line(driver) + ": ";
      return (fail.cause() == Cause.NOT_ENVIRONMENT ? "the program fails by itself: " : blame)
          + fail.cause().word()
          + " at stage "
          + fail.stage().word();
    }
    return verdict instanceof Verdict.Skipped
        ? "skipped: nothing to test"
        : "error: not tested, which says nothing about compatibility";
  }
}
