package org.envmatrix.workload.junit;

import java.io.IOException;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.envmatrix.workload.Report;
import org.envmatrix.workload.user.Watch;

/**
 * Runs the tests in some classes: {@code Suite CLASS...}. Or the one whose id is in
 * ENVMATRIX_ONLY_TEST.
 */
public final class Suite {
  private Suite() {}

  public static void main(String[] args) throws IOException, ClassNotFoundException {
    Watch.expectTests();
    Report.say("suite", "started");
    String only = System.getenv("ENVMATRIX_ONLY_TEST");
    if (only != null) {
      runOnly(URLDecoder.decode(only, "UTF-8"));
    } else {
      runAll(args);
    }
    Report.say("suite", "finished");
    System.exit(0); // As build tools do, whatever threads the tests have left running.
  }

  /** The ids of JUnit's platform have the form [engine:NAME]/... */
  private static void runOnly(String id) throws ClassNotFoundException {
    if (id.startsWith("[")) {
      PlatformTests.runOnly(id);
    } else {
      JUnit4Tests.runOnly(id);
    }
  }

  @SuppressWarnings("ReturnValueIgnored")
  private static void runAll(String[] names) {
    List<Class<?>> classes = new ArrayList<>();
    for (String name : names) {
      try {
        Class<?> type = Class.forName(name, false, ClassLoader.getSystemClassLoader());
        // A class that is missing from a signature shows here. Later it would stop all discovery.
        type.getDeclaredMethods();
        classes.add(type);
      } catch (ClassNotFoundException | LinkageError e) {
        TestReports.ended(name, "failed", Collections.singletonList(name), e);
      }
    }
    boolean junit4 = has("org.junit.runner.JUnitCore");
    if (junit4) {
      classes = EnclosedClasses.eachOnce(classes);
    }
    boolean platform = has("org.junit.platform.launcher.Launcher");
    if (platform) {
      PlatformTests.run(classes);
    }
    if (junit4
        && Wanted.isEngine("junit-vintage")
        && !(platform && has("org.junit.vintage.engine.VintageTestEngine"))) {
      JUnit4Tests.run(classes);
    }
  }

  private static boolean has(String className) {
    return ClassLoader.getSystemResource(className.replace('.', '/') + ".class") != null;
  }
}
