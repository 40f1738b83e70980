package org.envmatrix.workload.junit;

import java.io.File;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.envmatrix.workload.Report;
import org.envmatrix.workload.user.Watch;
import org.jspecify.annotations.Nullable;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.TagFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/**
 * Reports the tests of JUnit 5 and later. A program that starts JUnit's launcher itself gets this
 * listener as a service.
 */
public final class PlatformTests implements TestExecutionListener {
  private static final String AS_A_SERVICE = "/cell/test-listener";

  private final Set<TestIdentifier> ended = ConcurrentHashMap.newKeySet();
  private @Nullable TestPlan plan;

  static void run(List<Class<?>> classes) {
    List<DiscoverySelector> selectors = new ArrayList<>();
    for (Class<?> type : classes) {
      selectors.add(DiscoverySelectors.selectClass(type));
    }
    execute(selectors);
  }

  static void runOnly(String id) {
    execute(Collections.singletonList(DiscoverySelectors.selectUniqueId(id)));
  }

  private static void execute(List<? extends DiscoverySelector> selectors) {
    LauncherDiscoveryRequestBuilder request = LauncherDiscoveryRequestBuilder.request();
    if (!Wanted.TAGS.isEmpty()) {
      request.filters(TagFilter.includeTags(Wanted.TAGS));
    }
    if (!Wanted.EXCLUDED_TAGS.isEmpty()) {
      request.filters(TagFilter.excludeTags(Wanted.EXCLUDED_TAGS));
    }
    request.filters((PostDiscoveryFilter) test -> FilterResult.includedIf(isWanted(test)));
    TestExecutionListener[] listeners =
        new File(AS_A_SERVICE).exists()
            ? new TestExecutionListener[0]
            : new TestExecutionListener[] {new PlatformTests()};
    LauncherFactory.create().execute(request.selectors(selectors).build(), listeners);
  }

  @SuppressWarnings("PatternMatchingInstanceof") // Java 8 has none.
  private static boolean isWanted(TestDescriptor test) {
    TestSource source = test.getSource().orElse(null);
    return Wanted.isEngine(test.getUniqueId().getEngineId().orElse(""))
        && (!(source instanceof MethodSource)
            || Wanted.isMethod(
                ((MethodSource) source).getClassName(), ((MethodSource) source).getMethodName()));
  }

  @Override
  public void testPlanExecutionStarted(TestPlan started) {
    plan = started;
    Watch.expectTests();
    Report.say("suite", "started");
  }

  @Override
  public void testPlanExecutionFinished(TestPlan finished) {
    Report.say("suite", "finished");
  }

  @Override
  public void executionStarted(TestIdentifier test) {
    TestReports.started(test.getUniqueId(), name(test));
  }

  @Override
  public void executionSkipped(TestIdentifier test, String reason) {
    TestReports.ended(test.getUniqueId(), "skipped", end(test), null);
  }

  @Override
  public void executionFinished(TestIdentifier test, TestExecutionResult result) {
    Throwable e = result.getThrowable().orElse(null);
    if (e == null) {
      List<String> names =
          ended.add(test) && test.isTest()
              ? Collections.singletonList(name(test))
              : Collections.emptyList();
      TestReports.ended(test.getUniqueId(), "passed", names, null);
      return;
    }
    List<String> names = end(test);
    boolean aborted = result.getStatus() == TestExecutionResult.Status.ABORTED;
    if (names.isEmpty() && !aborted) {
      names.add(name(test)); // Its tests are over, and what follows them has failed.
    }
    TestReports.ended(test.getUniqueId(), aborted ? "aborted" : "failed", names, e);
  }

  /** Names the tests that end with this one: itself, or those inside it that have not run. */
  private List<String> end(TestIdentifier test) {
    List<String> names = new ArrayList<>();
    if (ended.add(test) && plan != null) {
      for (TestIdentifier child : plan.getChildren(test)) {
        names.addAll(end(child));
      }
      if (test.isTest()
          || (plan.getChildren(test).isEmpty() && source(test) instanceof MethodSource)) {
        names.add(name(test));
      }
    }
    return names;
  }

  /** CLASS#METHOD, and then which of a method's runs it is, if there are several. */
  @SuppressWarnings("PatternMatchingInstanceof") // Java 8 has none.
  private String name(TestIdentifier test) {
    TestIdentifier parent = plan == null ? null : plan.getParent(test).orElse(null);
    TestSource source = source(test);
    if (parent != null && name(parent).contains("#")) {
      return name(parent) + " " + test.getDisplayName();
    } else if (source instanceof MethodSource) {
      return ((MethodSource) source).getClassName() + "#" + ((MethodSource) source).getMethodName();
    }
    return source instanceof ClassSource
        ? ((ClassSource) source).getClassName()
        : test.getDisplayName();
  }

  private static @Nullable TestSource source(TestIdentifier test) {
    return test.getSource().orElse(null);
  }
}
