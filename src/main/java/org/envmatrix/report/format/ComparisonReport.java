package org.envmatrix.report.format;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import org.envmatrix.matrix.Axis;
import org.envmatrix.redact.Redaction;
import org.envmatrix.report.square.ResultWords;
import org.envmatrix.report.square.Square;
import org.envmatrix.report.square.SquareKind;
import org.envmatrix.report.table.Labels;
import org.envmatrix.report.text.PlainText;
import org.envmatrix.report.text.Template;
import org.envmatrix.results.Axes;
import org.envmatrix.results.CellChange;
import org.envmatrix.results.Comparison;
import org.envmatrix.results.LostPasses;
import org.envmatrix.results.Results;
import org.envmatrix.verdict.CellResult;
import org.envmatrix.verdict.Status;
import org.envmatrix.verdict.TestResult;
import org.envmatrix.verdict.Verdict;
import org.jspecify.annotations.Nullable;

/** A comparison in words, for a terminal or a pull request. */
public final class ComparisonReport {
  /** A pull request's comment holds 65,536 characters. */
  private static final int MOST_IN_MARKDOWN = 25;

  private static final int LONGEST_REASON = 200;
  private static final int LONGEST_TEST_NAME = 120;
  private static final int MOST_TESTS = 8;

  /** The changes that are listed, in the order in which a reader wants them. */
  private static final List<Map.Entry<CellChange.Type, String>> HEADINGS =
      List.of(
          Map.entry(CellChange.Type.REGRESSION, "Regressions"),
          Map.entry(CellChange.Type.UNTESTED, "Could not be tested"),
          Map.entry(CellChange.Type.FIX, "Fixes"),
          Map.entry(CellChange.Type.OTHER_CAUSE, "Failing for another cause"),
          Map.entry(CellChange.Type.ADDED, "Cells added"),
          Map.entry(CellChange.Type.LOST, "Cells lost"));

  record Row(String label, String before, String after, String reason) {}

  record Group(String heading, int size, List<Row> rows) {
    @Nullable Integer more() {
      return size > rows.size() ? size - rows.size() : null;
    }
  }

  private final Comparison comparison;
  private final Set<Axis> telling = EnumSet.of(Axis.CUDA, Axis.BINDING, Axis.WORKLOAD);
  private final boolean severalHosts;

  public ComparisonReport(Comparison comparison) {
    this.comparison = comparison;
    telling.addAll(
        new Axes(comparison.changes().stream().map(CellChange::subject).toList()).varying());
    severalHosts = Results.hosts(comparison.results().cells()).size() > 1;
  }

  /** Lists every change. */
  public String text() {
    return fill("format/comparison.txt", Integer.MAX_VALUE, (status, words) -> words);
  }

  public String markdown(Redaction redaction) {
    return fill(
        "format/comparison.md",
        MOST_IN_MARKDOWN,
        (status, words) -> status.tested() ? redaction.text(words) : redaction.hostMessage(words));
  }

  private String fill(String template, int most, BiFunction<Status, String, String> clean) {
    List<Group> groups = new ArrayList<>();
    for (var heading : HEADINGS) {
      List<CellChange> changes = comparison.changes(heading.getKey());
      if (!changes.isEmpty()) {
        List<Row> rows = changes.stream().limit(most).map(change -> row(change, clean)).toList();
        groups.add(new Group(heading.getValue(), changes.size(), rows));
      }
    }
    SquareKind look =
        switch (comparison.conclusion()) {
          case NO_REGRESSION -> SquareKind.PASS;
          case REGRESSION -> SquareKind.FAIL;
          default -> SquareKind.ERROR;
        };
    var summary = new ComparisonSummary(comparison);
    return Template.fill(template, Map.of("look", look, "summary", summary, "groups", groups));
  }

  private Row row(CellChange change, BiFunction<Status, String, String> clean) {
    CellResult cell = change.subject();
    String host = severalHosts ? " on " + Labels.of(cell.host()) : "";

    return new Row(
        Labels.of(cell.axes(), List.copyOf(telling)) + host,
        state(change.before()),
        state(change.after()),
        change.after() == null ? "" : reason(change, clean));
  }

  /** The tests that changed, or else the cell's evidence. A text is cleaned before it is cut. */
  private static String reason(CellChange change, BiFunction<Status, String, String> clean) {
    UnaryOperator<String> cleanNames = names -> PlainText.line(clean.apply(Status.FAIL, names));
    List<String> sentences = new ArrayList<>();
    List<String> failing = new ArrayList<>(change.newlyFailingTests());
    change
        .lostPasses()
        .ifPresent(
            lost -> {
              sentences.add(noLongerPassing(lost, cleanNames));
              failing.removeAll(lost.named().stream().map(TestResult::name).collect(toSet()));
            });
    if (!failing.isEmpty()) {
      sentences.add(
          "Newly failing: "
              + PlainText.shorten(cleanNames.apply(String.join(", ", failing)), LONGEST_REASON));
    }
    if (!sentences.isEmpty()) {
      return String.join(" ", sentences);
    }
    Verdict verdict =
        change
            .subject()
            .verdict()
            .edited(words -> clean.apply(change.subject().verdict().status(), words));
    return verdict.status() == Status.LOADS
        ? ResultWords.stopped(verdict)
        : PlainText.shorten(PlainText.line(verdict.evidence()), LONGEST_REASON);
  }

  private static String noLongerPassing(LostPasses lost, UnaryOperator<String> clean) {
    List<String> tests = new ArrayList<>();
    for (TestResult test : lost.named()) {
      String name = PlainText.shorten(clean.apply(test.name()), LONGEST_TEST_NAME);
      tests.add(PlainText.withRemark(name, ResultWords.outcome(test.outcome())));
    }
    return tests.isEmpty()
        ? "Fewer tests pass. Before: %s. After: %s."
            .formatted(ResultWords.counts(lost.before()), ResultWords.counts(lost.after()))
        : "No longer passing: " + PlainText.list(tests, MOST_TESTS) + ".";
  }

  private static String state(@Nullable CellResult cell) {
    if (cell == null) {
      return "no verdict";
    }
    var cause = cell.verdict().cause();
    return PlainText.withRemark(Square.of(cell).words(), cause == null ? "" : cause.word());
  }
}
