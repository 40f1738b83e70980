package org.envmatrix.report.page;

import com.fasterxml.jackson.databind.node.ArrayNode;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.envmatrix.report.square.ResultWords;
import org.envmatrix.report.table.Entry;
import org.envmatrix.report.table.Tables;
import org.envmatrix.report.text.PlainText;
import org.envmatrix.run.judge.evidence.Transcript;
import org.envmatrix.verdict.CellResult;
import org.envmatrix.verdict.Finding;
import org.envmatrix.verdict.Stage;
import org.envmatrix.verdict.Status;
import org.envmatrix.verdict.StoredResult;
import org.envmatrix.verdict.Verdict;
import org.jspecify.annotations.Nullable;

/**
 * Writes each result as a row for the page's script. A text is its place among the page's texts,
 * and a long one is a list of the places of its pieces.
 */
final class ResultRows {
  /** The stages are declared in the order in which a workload goes through them. */
  private static final Comparator<Stage> EARLIER_FIRST = Comparator.naturalOrder();

  private static final int LONGEST_LOG = 12_000;
  private static final int LONGEST_SENTENCE = 600;

  /** The logs share this many characters, which keeps a page of any size light. */
  private static final int ALL_LOGS = 1_200_000;

  private final Tables tables;
  private final Numbering<String> texts;
  private final TestLists testLists;
  private final int longestLog;
  private final Set<String> fields = new LinkedHashSet<>();

  ResultRows(Tables tables, Numbering<String> texts) {
    this.tables = tables;
    this.texts = texts;
    testLists = new TestLists(tables);
    long logs = tables.entries().stream().filter(entry -> !entry.logFile().isEmpty()).count();
    longestLog = (int) Math.min(LONGEST_LOG, ALL_LOGS / Math.max(1, logs));
  }

  /** The names of a row's fields, which follow its values on the axes. */
  Set<String> fields() {
    return fields;
  }

  void write(Entry entry, ArrayNode row) {
    CellResult result = entry.result();
    StoredResult stored = result.stored();
    String evidence = Objects.toString(stored.evidence(), "");
    var local = stored.local().entrySet().stream().map(f -> f.getKey() + " " + f.getValue());
    text(row, "note", ResultWords.note(result));
    text(row, "whyItFails", ResultWords.whyItFails(result));
    text(row, "checked", StringUtils.capitalize(entry.howChecked()));
    text(row, "cause", stored.cause() == null ? "" : stored.cause().word());
    text(row, "evidence", sentence(entry.evidence()));
    text(row, "stopped", entry.stopped());
    text(row, "remedy", sentence(stored.remedy()));
    text(row, "stages", stages(result));
    text(row, "kernels", entry.kernels());
    text(row, "eachTest", testLists.of(entry));
    text(row, "tests", entry.testCounts());
    text(row, "failedTests", lines(entry.failedTests().stream()));
    text(row, "loaded", lines(stored.loaded().stream()));
    text(row, "local", lines(local.sorted()));
    text(row, "date", PlainText.line(stored.date()));
    pieces(row, "name", tables.logs().stem(result), '_');
    pieces(row, "rerun", entry.rerun(), '=');
    // In results that have no findings, the evidence is mostly a line of the log.
    String quote =
        result.verdict().findings().stream().map(Finding::quote).findFirst().orElse(evidence);
    pieces(row, "log", LogExcerpt.of(result.log(), quote, longestLog), '\n');
  }

  /**
   * The stages that were completed, and after a colon the one at which the cell ended. A program
   * can go on after a library has failed to load, which completes nothing.
   */
  private static String stages(CellResult result) {
    List<Stage> begun = new Transcript(result.log()).stages();
    Status status = result.verdict().status();
    Stage last =
        result.verdict() instanceof Verdict.Fail fail
            ? fail.stage()
            : begun.isEmpty() ? null : begun.get(begun.size() - 1);
    if (last == null || status == Status.SKIPPED) {
      return "";
    }
    Stream<Stage> done =
        status == Status.PASS
            ? begun.stream()
            : begun.subList(0, Math.max(0, begun.lastIndexOf(last))).stream()
                .filter(stage -> EARLIER_FIRST.compare(stage, last) < 0);
    return String.join(" ", done.distinct().sorted(EARLIER_FIRST).map(Stage::word).toList())
        + ":"
        + (status == Status.PASS ? "" : last.word());
  }

  private void text(ArrayNode row, String field, String text) {
    fields.add(field);
    row.add(texts.place(text));
  }

  private void pieces(ArrayNode row, String field, String text, char end) {
    fields.add(field);
    ArrayNode places = row.addArray();
    for (int start = 0; start < text.length(); ) {
      int found = text.indexOf(end, start);
      int next = found < 0 ? text.length() : found + 1;
      places.add(texts.place(text.substring(start, next)));
      start = next;
    }
  }

  private static String sentence(@Nullable String text) {
    return PlainText.shorten(PlainText.line(text), LONGEST_SENTENCE);
  }

  private static String lines(Stream<String> items) {
    return String.join("\n", items.map(PlainText::line).toList());
  }
}
