package org.envmatrix.report.format;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.envmatrix.Groups;
import org.envmatrix.report.table.Entry;
import org.envmatrix.report.table.Labels;
import org.envmatrix.report.table.Tables;
import org.envmatrix.report.text.Template;
import org.envmatrix.verdict.Status;

/** A suite for each host and a test for each cell. Only a pass is a passed test. */
public final class JUnitXml {
  record Suite(
      String name,
      List<Test> tests,
      int size,
      long failures,
      long errors,
      long skips,
      String time) {}

  record Test(Entry entry) {
    boolean passed() {
      return entry.result().verdict().status() == Status.PASS;
    }

    boolean failed() {
      return entry.result().verdict().status() == Status.FAIL && !entry.result().faulted();
    }

    boolean errored() {
      return entry.result().verdict().status() == Status.ERROR;
    }

    boolean skipped() {
      return !passed() && !failed() && !errored();
    }

    String time() {
      return seconds(List.of(this));
    }

    String message() {
      String why = entry.evidence() + entry.stopped();
      return (entry.result().faulted() ? "broken on purpose: " : "")
          + (entry.square().words() + ": ")
          + (why.isEmpty() ? entry.square().kind().meaning() : why);
    }

    List<String> lines() {
      List<String> lines = new ArrayList<>(passed() ? List.of(message()) : List.of());
      if (!entry.kernels().isEmpty()) {
        lines.add("Kernels: " + entry.kernels());
      }
      if (entry.result().attempt().tests() != null) {
        lines.add("Tests: " + entry.testCounts());
      }
      entry.failedTests().forEach(name -> lines.add("Failed: " + name));
      if (entry.result().verdict().remedy() != null) {
        lines.add(entry.result().verdict().remedy());
      }
      return lines;
    }
  }

  private JUnitXml() {}

  public static String render(Tables tables) {
    List<Test> all = tables.entries().stream().map(Test::new).toList();
    List<Suite> hosts = new ArrayList<>();
    new TreeMap<>(Groups.of(all, test -> test.entry.result().host()))
        .forEach((host, tests) -> hosts.add(suite(Labels.of(host), tests)));
    return Template.fill(
        "format/junit.xml", Map.of("all", suite(tables.name(), all), "hosts", hosts));
  }

  private static Suite suite(String name, List<Test> tests) {
    long failures = tests.stream().filter(Test::failed).count();
    long errors = tests.stream().filter(Test::errored).count();
    long skips = tests.stream().filter(Test::skipped).count();
    return new Suite(name, tests, tests.size(), failures, errors, skips, seconds(tests));
  }

  private static String seconds(List<Test> tests) {
    long millis = tests.stream().mapToLong(test -> test.entry.result().attempt().millis()).sum();
    return BigDecimal.valueOf(millis, 3).toPlainString();
  }
}
