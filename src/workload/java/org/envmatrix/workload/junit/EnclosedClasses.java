package org.envmatrix.workload.junit;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.junit.experimental.runners.Enclosed;
import org.junit.runner.RunWith;
import org.junit.runners.Suite;

/** In JUnit 4, a class's runner may run the classes in it. Each of those is to run once. */
final class EnclosedClasses {
  private EnclosedClasses() {}

  /** An abstract class is never run itself, so its members stand in for it. */
  static List<Class<?>> eachOnce(List<Class<?>> found) {
    Set<Class<?>> classes = new LinkedHashSet<>();
    for (Class<?> type : found) {
      classes.addAll(
          Modifier.isAbstract(type.getModifiers()) ? members(type) : Collections.singleton(type));
    }
    for (Class<?> type : new ArrayList<>(classes)) {
      removeEnclosed(type, classes);
    }
    return new ArrayList<>(classes);
  }

  private static void removeEnclosed(Class<?> outer, Set<Class<?>> classes) {
    for (Class<?> member : members(outer)) {
      if (member.getName().startsWith(outer.getName() + "$")) {
        classes.remove(member);
        removeEnclosed(member, classes);
      }
    }
  }

  private static List<Class<?>> members(Class<?> type) {
    List<Class<?>> members = new ArrayList<>();
    try {
      RunWith runner = type.getAnnotation(RunWith.class);
      Suite.SuiteClasses named = type.getAnnotation(Suite.SuiteClasses.class);
      if (runner != null && runner.value() == Enclosed.class) {
        members.addAll(Arrays.asList(type.getClasses()));
      } else if (runner != null && named != null && runner.value() == Suite.class) {
        members.addAll(Arrays.asList(named.value()));
      }
    } catch (RuntimeException | LinkageError e) {
      return Arrays.asList(type); // A class is missing, and JUnit will say which.
    }
    members.removeIf(member -> Modifier.isAbstract(member.getModifiers()));
    return members;
  }
}
