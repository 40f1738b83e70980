package org.envmatrix.report.table;

import java.util.List;
import org.envmatrix.Groups;

/** The cells in which a workload's JUnit suite ended alike. */
public record TestSummary(List<Entry> cells) {
  static List<TestSummary> of(List<Entry> entries) {
    List<Entry> suites =
        entries.stream().filter(e -> e.result().attempt().tests() != null).toList();
    return Groups.of(suites, e -> List.of(workload(e), e.testCounts(), e.failedTests()))
        .values()
        .stream()
        .map(TestSummary::new)
        .toList();
  }

  /** Such as "tests: 12 passed (CUDA 12.0 and 3 more cells)". */
  public String heading() {
    Entry first = cells.get(0);

    return workload(first) + ": " + first.testCounts() + " (" + Entry.labelOfAll(cells) + ")";
  }

  public List<String> failedTests() {
    return cells.get(0).failedTests();
  }

  private static String workload(Entry entry) {
    return entry.result().axes().workload();
  }
}
