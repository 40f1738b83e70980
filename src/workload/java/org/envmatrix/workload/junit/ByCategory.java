package org.envmatrix.workload.junit;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.experimental.categories.Categories.CategoryFilter;
import org.junit.runner.Runner;
import org.junit.runner.manipulation.NoTestsRemainException;

/** Chooses tests of JUnit 4 by their categories, which are what it has for tags. */
final class ByCategory {
  private ByCategory() {}

  /** Takes the tests that are not wanted out of the runner. */
  static boolean leavesTestsIn(Runner runner) {
    List<String> wanted = Wanted.TAGS;
    List<String> unwanted = Wanted.EXCLUDED_TAGS;
    try {
      if (!wanted.isEmpty() || !unwanted.isEmpty()) {
        CategoryFilter.categoryFilter(true, categories(wanted), true, categories(unwanted))
            .apply(runner);
      }
      return true;
    } catch (NoTestsRemainException e) {
      return false;
    }
  }

  private static Set<Class<?>> categories(List<String> names) {
    Set<Class<?>> categories = new HashSet<>();
    for (String name : names) {
      try {
        categories.add(Class.forName(name, false, ClassLoader.getSystemClassLoader()));
      } catch (ClassNotFoundException aTagOfJUnit5) {
        categories.add(Void.class); // No test has this one.
      }
    }
    return categories;
  }
}
