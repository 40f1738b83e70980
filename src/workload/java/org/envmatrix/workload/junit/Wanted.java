package org.envmatrix.workload.junit;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Which tests of its classes a project's build runs. An empty list of wanted ones takes all. */
final class Wanted {
  /** For JUnit 4, these are categories. */
  static final List<String> TAGS = list("groups");

  static final List<String> EXCLUDED_TAGS = list("excludedGroups");

  private static final List<String> ENGINES = list("engines");
  private static final List<String> EXCLUDED_ENGINES = list("excludedEngines");
  private static final String METHODS = System.getProperty("envmatrix.methods", "");
  private static final Pattern METHOD_NAMES = Pattern.compile(METHODS);

  private Wanted() {}

  static boolean isEngine(String id) {
    return (ENGINES.isEmpty() || ENGINES.contains(id)) && !EXCLUDED_ENGINES.contains(id);
  }

  static boolean choosesMethods() {
    return !METHODS.isEmpty();
  }

  static boolean isMethod(String className, String method) {
    return METHOD_NAMES.matcher(className.replace('.', '/') + ".class#" + method).lookingAt();
  }

  private static List<String> list(String property) {
    List<String> items = new ArrayList<>();
    for (String item : System.getProperty("envmatrix." + property, "").split(",")) {
      if (!item.trim().isEmpty()) {
        items.add(item.trim());
      }
    }
    return items;
  }
}
