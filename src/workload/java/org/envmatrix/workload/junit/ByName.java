package org.envmatrix.workload.junit;

import java.util.HashSet;
import java.util.Set;
import org.junit.runner.Description;
import org.junit.runner.manipulation.Filter;

/** Chooses one test or container of JUnit 4, with all that lies in it and around it. */
final class ByName extends Filter {
  private final String name;
  private final Set<Description> chosen = new HashSet<>();

  ByName(String name, Description all) {
    this.name = name;
    choose(all, false);
  }

  private boolean choose(Description test, boolean inside) {
    boolean named = inside || test.getDisplayName().equals(name);
    boolean wanted = named;
    for (Description child : test.getChildren()) {
      wanted |= choose(child, named);
    }
    if (wanted) {
      chosen.add(test);
    }
    return wanted;
  }

  @Override
  public boolean shouldRun(Description test) {
    return chosen.contains(test);
  }

  @Override
  public String describe() {
    return name;
  }
}
