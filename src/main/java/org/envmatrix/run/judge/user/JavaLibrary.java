package org.envmatrix.run.judge.user;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.envmatrix.binding.release.ApiTable;

/**
 * What the newest Java that a cell can have offers, whichever Java runs envmatrix. If an older cell
 * lacks it, the name is no typo. The table has a row for each package and for each class.
 */
final class JavaLibrary {
  private static final ApiTable TABLE = new ApiTable("java");
  private static final Map<String, List<String>> NAMES = new ConcurrentHashMap<>();

  private JavaLibrary() {}

  /** The compiler also takes a class that it lacks for a package, if a name follows it. */
  static boolean hasPackage(String name) {
    return !namesIn(name).isEmpty();
  }

  /** Takes a package and a class in it, or a class and one of its members or nested classes. */
  static boolean has(String scope, String name) {
    return has(scope, name, true) || has(scope, name, false);
  }

  /** A method is no field: {@code text.length} is a mistake in every Java. */
  static boolean has(String scope, String name, boolean method) {
    return namesIn(scope).contains(method ? name + "()" : name);
  }

  private static List<String> namesIn(String scope) {
    return NAMES.computeIfAbsent(
        scope.replace('$', '.'), row -> TABLE.membersOf(List.of(row)).toList());
  }
}
