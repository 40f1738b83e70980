package org.envmatrix.report.page;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.envmatrix.report.square.ResultWords;
import org.envmatrix.report.table.Entry;
import org.envmatrix.report.table.Tables;
import org.envmatrix.report.text.PlainText;
import org.envmatrix.verdict.TestCounts;
import org.envmatrix.verdict.TestResult;
import org.envmatrix.verdict.TestResult.Outcome;

/** A line for each test of a suite. The cells in which a suite ended alike share one list. */
final class TestLists {
  /** The lists share this many characters, which keeps a page of any size light. */
  private static final int ALL_LISTS = 400_000;

  private static final List<Outcome> ORDER =
      List.of(Outcome.FAILED, Outcome.NEEDS_GPU, Outcome.SKIPPED, Outcome.PASSED);

  private final Numbering<List<TestResult>> suites = new Numbering<>();
  private final List<String> listOfSuite;

  TestLists(Tables tables) {
    tables.entries().forEach(entry -> suites.place(tests(entry)));
    long listed = suites.values().stream().filter(tests -> !tests.isEmpty()).count();
    long room = ALL_LISTS / Math.max(1, listed);
    listOfSuite = suites.values().stream().map(tests -> list(tests, room)).toList();
  }

  /** Empty for a result that names no tests. */
  String of(Entry entry) {
    return listOfSuite.get(suites.place(tests(entry)));
  }

  private static List<TestResult> tests(Entry entry) {
    TestCounts tests = entry.result().attempt().tests();
    return tests == null ? List.of() : tests.each();
  }

  private static String list(List<TestResult> tests, long room) {
    List<TestResult> sorted = new ArrayList<>(tests);
    sorted.sort(
        Comparator.comparing((TestResult test) -> ORDER.indexOf(test.outcome()))
            .thenComparing(TestResult::name));
    List<String> lines = new ArrayList<>();
    long used = 0;
    for (TestResult test : sorted) {
      String line = line(test);
      used += line.length();
      if (used > room) {
        int left = tests.size() - lines.size();
        lines.add("results.json has " + PlainText.count(left, "further test") + ".");
        break;
      }
      lines.add(line);
    }
    return String.join("\n", lines);
  }

  private static String line(TestResult test) {
    Long kernels = test.kernels();
    return PlainText.line(test.name())
        + ": "
        + ResultWords.outcome(test.outcome())
        + (kernels == null ? "" : ", " + PlainText.count(kernels, "kernel"));
  }
}
