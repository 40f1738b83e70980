package org.envmatrix.workload.junit;

import java.io.UnsupportedEncodingException;
import java.net.URLEncoder;
import java.util.List;
import org.envmatrix.workload.Report;
import org.envmatrix.workload.Witness;
import org.envmatrix.workload.user.Watch;
import org.jspecify.annotations.Nullable;

/**
 * Reports when a test, or a container of tests, starts and ends. Its id is what {@link Suite} takes
 * to run it alone, and starts with the id of its container.
 */
final class TestReports {
  private TestReports() {}

  static synchronized void started(String id, String name) {
    Report.say("test-started", encoded(id), Long.toString(Witness.atEdgeOfTest()), name);
  }

  /**
   * The tests that end with it follow at once.
   *
   * @param outcome passed, skipped, aborted or failed. The last two come with an exception.
   */
  static synchronized void ended(
      String id, String outcome, List<String> names, @Nullable Throwable e) {
    Report.say("test-ended", encoded(id), Long.toString(Witness.atEdgeOfTest()));
    for (String name : names) {
      if (e == null) {
        Report.say("test-" + outcome, name);
      } else {
        Watch.failed("test-" + outcome, name, e);
      }
      if (e != null && outcome.equals("failed")) {
        System.err.print(name + " failed: ");
        e.printStackTrace();
      }
    }
  }

  /** An id may hold any character, and has to pass through a report and a command line. */
  private static String encoded(String id) {
    try {
      return URLEncoder.encode(id, "UTF-8");
    } catch (UnsupportedEncodingException e) {
      throw new AssertionError(e);
    }
  }
}
