package org.envmatrix.workload.junit;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import junit.framework.TestCase;
import org.envmatrix.workload.Report;
import org.jspecify.annotations.Nullable;
import org.junit.Test;
import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.Request;
import org.junit.runner.RunWith;
import org.junit.runner.Runner;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.manipulation.NoTestsRemainException;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;

/** Runs and reports the tests of JUnit 4, and those written for JUnit 3. */
final class JUnit4Tests extends RunListener {
  private final Set<Description> ended = ConcurrentHashMap.newKeySet();

  /** The class that is run. Its tests may be those of other classes. */
  private final Class<?> type;

  private final String root;

  private JUnit4Tests(Class<?> type) {
    this.type = type;
    root = type.getName();
  }

  static void run(List<Class<?>> classes) {
    Report.say("suite", "started");
    for (Class<?> type : classes) {
      if (holdsTests(type) && !isOnlyABase(type, classes)) {
        new JUnit4Tests(type).execute(null);
      }
    }
  }

  private static boolean isOnlyABase(Class<?> type, List<Class<?>> classes) {
    return !Modifier.isPublic(type.getModifiers())
        && classes.stream().anyMatch(other -> other != type && type.isAssignableFrom(other));
  }

  /** Takes CLASS, or CLASS#NAME with the name that JUnit shows for a test or a container in it. */
  static void runOnly(String id) throws ClassNotFoundException {
    String[] parts = id.split("#", 2);
    Class<?> type = Class.forName(parts[0], false, ClassLoader.getSystemClassLoader());
    new JUnit4Tests(type).execute(parts.length == 1 ? null : parts[1]);
  }

  private void execute(@Nullable String only) {
    TestReports.started(root, root);
    Runner runner = Request.aClass(type).getRunner();
    if (ByCategory.leavesTestsIn(runner)
        && (!Wanted.choosesMethods() || leavesTests(new ByMethod(), runner))
        && (only == null || leavesTests(new ByName(only, runner.getDescription()), runner))) {
      JUnitCore junit = new JUnitCore();
      junit.addListener(this);
      junit.run(runner);
    }
    TestReports.ended(root, "passed", Collections.emptyList(), null);
  }

  private static boolean leavesTests(Filter filter, Runner runner) {
    try {
      filter.apply(runner);
      return true;
    } catch (NoTestsRemainException e) {
      return false;
    }
  }

  private static boolean holdsTests(Class<?> type) {
    for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
      for (Method method : owner.getDeclaredMethods()) {
        if (method.isAnnotationPresent(Test.class)) {
          return true;
        }
      }
    }
    return type.isAnnotationPresent(RunWith.class) || TestCase.class.isAssignableFrom(type);
  }

  @Override
  public void testStarted(Description test) {
    ended.remove(test); // The runs of a method with parameters may share a name.
    TestReports.started(id(test), name(test));
  }

  @Override
  public void testFinished(Description test) {
    if (ended.add(test)) {
      TestReports.ended(id(test), "passed", Collections.singletonList(name(test)), null);
    }
  }

  @Override
  public void testIgnored(Description test) {
    TestReports.ended(root + "#" + test.getDisplayName(), "skipped", end(test), null);
  }

  @Override
  public void testAssumptionFailure(Failure failure) {
    Description test = failure.getDescription();
    TestReports.ended(id(test), "aborted", end(test), failure.getException());
  }

  @Override
  public void testFailure(Failure failure) {
    Description test = failure.getDescription();
    List<String> names = end(test);
    if (names.isEmpty() && !test.isTest()) {
      names.add(name(test)); // Its tests are over, and what follows them has failed.
    }
    TestReports.ended(id(test), "failed", names, failure.getException());
  }

  private String id(Description test) {
    return test.getDisplayName().equals(root) ? root : root + "#" + test.getDisplayName();
  }

  /** Names the tests that end with this one: itself, or those inside it that have not run. */
  private List<String> end(Description test) {
    List<String> names = new ArrayList<>();
    for (Description child : test.getChildren()) {
      names.addAll(end(child));
    }
    if (test.isTest() && ended.add(test)) {
      names.add(name(test));
    }
    return names;
  }

  private static String name(Description test) {
    String method = test.getMethodName();
    // JUnit makes up this test for a class that it cannot set up.
    return test.getClassName()
        + (method == null || method.equals("initializationError") ? "" : "#" + method);
  }
}
