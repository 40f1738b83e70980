package org.envmatrix.results;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.envmatrix.verdict.TestCounts;
import org.jspecify.annotations.Nullable;

/** Finds the tests that fail in one run of a suite, and did not in an earlier one. */
final class NewFailures {
  /** JUnit 5 puts a run's number before its arguments. It changes when another run is added. */
  private static final Pattern NUMBER = Pattern.compile(" \\[\\d+](?= )");

  private NewFailures() {}

  static List<String> between(@Nullable TestCounts before, TestCounts after) {
    if (before == null) {
      return after.failedNames();
    }
    List<String> old = new ArrayList<>(before.failedNames());
    old.replaceAll(NewFailures::unnumbered);
    List<String> fresh = new ArrayList<>(after.failedNames());
    fresh.removeIf(name -> old.remove(unnumbered(name)));
    if (after.cutShort() || before.each().isEmpty()) {
      return fresh;
    }
    // Arguments may print differently each time, so a new run can stand for one that has gone.
    Set<String> known = names(before);
    old.removeAll(names(after));
    old.replaceAll(LostPasses::methodOf);
    fresh.removeIf(
        name -> !known.contains(unnumbered(name)) && old.remove(LostPasses.methodOf(name)));
    return fresh;
  }

  private static Set<String> names(TestCounts tests) {
    return tests.each().stream().map(test -> unnumbered(test.name())).collect(Collectors.toSet());
  }

  private static String unnumbered(String name) {
    return NUMBER.matcher(name).replaceFirst("");
  }
}
