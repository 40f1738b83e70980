package org.envmatrix.workload.junit;

import org.junit.runner.Description;
import org.junit.runner.manipulation.Filter;

/** Chooses the methods of JUnit 4 that the project's build runs. */
final class ByMethod extends Filter {
  @Override
  public boolean shouldRun(Description test) {
    String method = test.getMethodName();
    if (!test.isTest()) {
      return test.getChildren().stream().anyMatch(this::shouldRun);
    }
    // The runs of a method with parameters have those after its name.
    return method == null
        || method.equals("initializationError")
        || Wanted.isMethod(test.getClassName(), method.replaceFirst("(?s)[\\[(].*", ""));
  }

  @Override
  public String describe() {
    return "the methods that the build runs";
  }
}
