package org.envmatrix.report.table;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.envmatrix.matrix.Axis;
import org.envmatrix.matrix.Cell;
import org.envmatrix.report.square.ResultWords;
import org.envmatrix.report.square.Square;
import org.envmatrix.report.square.SquareKind;
import org.envmatrix.report.text.PlainText;
import org.envmatrix.results.Axes;
import org.envmatrix.verdict.CellResult;
import org.envmatrix.verdict.Status;
import org.envmatrix.verdict.Verdict;

/**
 * Words about one version of a binding with one CUDA: the best evidence, and what it leaves open.
 */
public final class PairWords {
  private static final int LONGEST_EVIDENCE = 120;
  private static final int MOST_EXAMPLES = 4;

  /** The words around the CUDA releases, which pairs with the same claim share. */
  record Claim(String before, String after) {
    String about(String release, String cudas) {
      return release + " " + before + " CUDA " + cudas + after + ".";
    }
  }

  private PairWords() {}

  /** What the pair's label alone does not say, as a sentence, or nothing. */
  public static String caveat(Pair pair) {
    String words = pair.square().kind().isSplit() ? "it " + split(pair) : leftOpen(pair);
    return words.isEmpty() ? "" : StringUtils.capitalize(words) + ".";
  }

  /** For a pair that neither fails nor is split. */
  static Claim claim(Pair pair) {
    if (pair.square().grade().noToolkit()) {
      return new Claim("mapped no library of", ", so nothing is proved about that pairing");
    }
    String leftOpen = leftOpen(pair);
    String open = leftOpen.isEmpty() ? "" : "; " + leftOpen;
    return switch (pair.square().kind()) {
      case PASS -> new Claim("works with", open);
      case LOADS -> new Claim("loads with", ", which no GPU has confirmed" + open);
      case NEEDS_DRIVER -> new Claim(pair.square().words() + " with", "");
      case PROGRAM_FAILS ->
          new Claim("remains unproved with", ", since the program fails by itself");
      case SKIPPED -> new Claim("had nothing to test with", "");
      default -> new Claim("could not be tested with", "");
    };
  }

  /** For a pair of which some cells fail, or some hosts. */
  static String split(Pair pair) {
    List<Square> cells = Square.ofEachCell(pair.square().results());
    for (Square cell : cells) {
      if (cell.kind() == SquareKind.DISAGREE) {
        CellResult good =
            cell.results().stream()
                .filter(c -> c.verdict().status().works())
                .findFirst()
                .orElseThrow();
        return "depends on the host: %s %s on %s but %s on %s%s"
            .formatted(
                good.axes().workload(),
                good.verdict().status() == Status.PASS ? "passes" : "loads",
                Labels.of(good.host()),
                cell.onlyProgramFails() ? "fails by itself" : "fails",
                Labels.of(cell.lead().host()),
                why(cell.lead()));
      }
    }
    List<CellResult> passes = leads(Status.PASS, cells);
    List<CellResult> loads = leads(Status.LOADS, cells);
    List<CellResult> fails = leads(Status.FAIL, cells);
    List<CellResult> own =
        cells.stream().filter(Square::onlyProgramFails).map(Square::lead).toList();
    List<CellResult> blamed = incompatible(cells);
    List<String> good = new ArrayList<>();
    add(good, "passes with", passes, both(loads, fails));
    add(good, passes.isEmpty() ? "loads with" : "only loads with", loads, both(passes, fails));
    String words = PlainText.list(good);
    if (!blamed.isEmpty()) {
      words += " but fails with " + tell(blamed, both(passes, loads)) + why(blamed.get(0));
    }
    return own.isEmpty() ? words : words + "; " + failByThemselves(own) + why(own.get(0));
  }

  /** Names only the workloads, since no other axis is to blame. */
  private static String failByThemselves(List<CellResult> own) {
    List<String> workloads = own.stream().map(cell -> cell.axes().workload()).distinct().toList();
    return "in %s, %s %s"
        .formatted(
            PlainText.count(own.size(), "cell"),
            PlainText.list(workloads, MOST_EXAMPLES),
            workloads.size() == 1 ? "fails by itself" : "fail by themselves");
  }

  private static String leftOpen(Pair pair) {
    if (!pair.square().kind().works() || pair.square().grade().noToolkit()) {
      return "";
    }
    List<Square> deciding = Square.ofEachCell(pair.square().results());
    List<Square> cells = Square.ofEachCell(pair.results());
    List<CellResult> passes = leads(Status.PASS, deciding);
    List<CellResult> loads = leads(Status.LOADS, deciding);
    List<String> open = new ArrayList<>();
    if (!passes.isEmpty() && !loads.isEmpty()) {
      open.add(
          "it passed with "
              + tell(passes, loads)
              + ", and only loaded with "
              + tell(loads, passes));
    }
    add(open, "it could not be tested with", leads(Status.ERROR, cells), both(passes, loads));
    add(open, "there was nothing to test with", leads(Status.SKIPPED, cells), both(passes, loads));
    return String.join("; ", open);
  }

  private static void add(
      List<String> parts, String words, List<CellResult> these, List<CellResult> others) {
    if (!these.isEmpty()) {
      parts.add(words + " " + tell(these, others));
    }
  }

  private static String why(CellResult failure) {
    Verdict verdict = failure.verdict();
    String evidence =
        verdict.findings().isEmpty() ? verdict.evidence() : verdict.findings().get(0).evidence();
    String why =
        ResultWords.neededDriver(failure).isEmpty()
            ? PlainText.line(evidence)
            : ResultWords.whyItFails(failure);
    return why.isEmpty() ? "" : " (" + PlainText.shorten(why, LONGEST_EVIDENCE) + ")";
  }

  /** Names some cells by the one axis that tells them from the others, or else by examples. */
  private static String tell(List<CellResult> these, List<CellResult> others) {
    List<Axis> varying = new Axes(both(these, others)).varying();
    var own = new Axes(these);
    var foreign = new Axes(others);
    List<Axis> telling =
        varying.stream()
            .filter(a -> Collections.disjoint(own.values(a), foreign.values(a)))
            .filter(a -> !own.values(a).contains(Cell.ABSENT))
            .min(Comparator.comparing(axis -> axis == Axis.CUDNN))
            .map(List::of)
            .orElse(varying);
    List<String> labels =
        these.stream()
            .map(cell -> String.join(" / ", Labels.each(cell.axes(), telling)))
            .map(label -> label.isEmpty() ? "the default cuDNN" : label)
            .distinct()
            .toList();
    return PlainText.list(labels, MOST_EXAMPLES);
  }

  /** The failures that are not the program's own. */
  static List<CellResult> incompatible(List<Square> cells) {
    return leads(Status.FAIL, cells.stream().filter(cell -> !cell.onlyProgramFails()).toList());
  }

  static List<CellResult> leads(Status status, List<Square> cells) {
    return cells.stream()
        .map(Square::lead)
        .filter(lead -> lead.verdict().status() == status)
        .toList();
  }

  private static List<CellResult> both(List<CellResult> some, List<CellResult> more) {
    List<CellResult> all = new ArrayList<>(some);
    all.addAll(more);
    return all;
  }
}
