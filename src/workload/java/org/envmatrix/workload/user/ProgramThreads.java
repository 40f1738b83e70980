package org.envmatrix.workload.user;

import java.lang.management.LockInfo;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import org.envmatrix.workload.Harness;
import org.envmatrix.workload.Report;
import org.jspecify.annotations.Nullable;

/**
 * The group of the program's threads. It learns of a thread's death even if the program has put its
 * own default handler in place of ours, which sees the threads of other groups.
 */
final class ProgramThreads extends ThreadGroup {
  private static final int FIRST_JAVA_WITH_INSTANCE_MAIN = 25;
  private static final long PAUSE_MILLIS = 500;

  private static volatile @Nullable Thread programsMain;
  private static volatile @Nullable ClassLoader lastLoader;

  /**
   * A launcher, such as Spring Boot's, gives the main thread the loader of the program's classes.
   */
  static ClassLoader programsLoader() {
    Thread main = programsMain;
    ClassLoader loader =
        main != null && lastLoader == null ? main.getContextClassLoader() : lastLoader;
    return loader == null ? ClassLoader.getSystemClassLoader() : loader;
  }

  private ProgramThreads() {
    super("main");
  }

  /** Returns when the main method has. If that throws, the JVM ends, since the verdict is known. */
  static void run(String className, String[] args) {
    ProgramThreads group = new ProgramThreads();
    Thread.setDefaultUncaughtExceptionHandler(group);
    Thread main =
        new Thread(group, "main") {
          @Override
          public void run() {
            try {
              callMain(className, args);
              lastLoader = getContextClassLoader();
            } catch (Throwable e) {
              try {
                group.uncaughtException(this, e);
              } finally {
                System.exit(1);
              }
            }
          }
        };
    programsMain = main;
    main.start();
    while (main.isAlive()) {
      try {
        main.join(PAUSE_MILLIS);
        if (waitsForThisThread(main)) {
          return;
        }
      } catch (InterruptedException | OutOfMemoryError e) {
        // Both are the program's business.
      }
    }
  }

  /** Empty unless the program's main method is running. */
  static StackTraceElement[] stackOfMain() {
    Thread main = programsMain;
    return main == null ? new StackTraceElement[0] : main.getStackTrace();
  }

  /** A program may join every thread but its own. Under the java command this one is its own. */
  @SuppressWarnings("deprecation") // Java 8 has no threadId.
  private static boolean waitsForThisThread(Thread main) {
    if (main.getState() == Thread.State.WAITING) {
      for (StackTraceElement frame : main.getStackTrace()) {
        if (frame.getClassName().equals("java.lang.Thread")
            && frame.getMethodName().equals("join")) {
          ThreadInfo info = ManagementFactory.getThreadMXBean().getThreadInfo(main.getId());
          LockInfo lock = info == null ? null : info.getLockInfo();
          return lock != null
              && lock.getIdentityHashCode() == System.identityHashCode(Thread.currentThread());
        }
      }
    }
    return false;
  }

  @Override
  public void uncaughtException(Thread thread, Throwable e) {
    Watch.died(thread, e);
    Thread.UncaughtExceptionHandler own = Thread.getDefaultUncaughtExceptionHandler();
    if (own != null && !(own instanceof ProgramThreads)) {
      own.uncaughtException(thread, e);
    } else {
      System.err.print("Exception in thread \"" + thread.getName() + "\" ");
      e.printStackTrace();
    }
  }

  private static void callMain(String name, String[] args) throws Throwable {
    Class<?> type;
    try {
      type = Class.forName(name, false, ClassLoader.getSystemClassLoader());
    } catch (ClassNotFoundException e) {
      throw Report.mistake("The program has no class " + name + ".");
    }
    Method main = mainOf(type, String[].class);
    if (main == null && mayHaveInstanceMain()) {
      main = mainOf(type);
    }
    if (main == null) {
      throw Report.mistake(name + " has no method public static void main(String[]).");
    }
    Object instance = null;
    if (!Modifier.isStatic(main.getModifiers())) {
      if (!mayHaveInstanceMain()) {
        throw Report.mistake("The main method of " + name + " is not static.");
      }
      Constructor<?> constructor = type.getDeclaredConstructor();
      constructor.setAccessible(true);
      instance = constructor.newInstance();
    }
    main.setAccessible(true);
    Harness.call(
        main, instance, main.getParameterCount() == 0 ? new Object[0] : new Object[] {args});
  }

  /** A public one comes first, since looking for others needs every class that they mention. */
  private static @Nullable Method mainOf(Class<?> type, Class<?>... parameters) {
    try {
      return type.getMethod("main", parameters);
    } catch (NoSuchMethodException e) {
      return declared(type, parameters);
    }
  }

  private static @Nullable Method declared(Class<?> type, Class<?>... parameters) {
    try {
      return type.getDeclaredMethod("main", parameters);
    } catch (NoSuchMethodException e) {
      return type.getSuperclass() == null ? null : declared(type.getSuperclass(), parameters);
    }
  }

  private static boolean mayHaveInstanceMain() {
    return Double.parseDouble(System.getProperty("java.specification.version"))
        >= FIRST_JAVA_WITH_INSTANCE_MAIN;
  }
}
