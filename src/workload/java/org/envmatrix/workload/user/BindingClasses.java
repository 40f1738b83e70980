package org.envmatrix.workload.user;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringTokenizer;

/** The classes of the binding that the controller names in system properties. */
final class BindingClasses {
  /** Those that the program refers to. Each must load, even if the program stops before it. */
  private static final List<String> USED = listed("envmatrix.uses");

  /** Only the first attempt to load a class tells why it fails. */
  private static final Map<String, Throwable> UNUSABLE = new HashMap<>();

  private BindingClasses() {}

  /**
   * Calls each CLASS#METHOD with true, which is how a binding is told to throw exceptions.
   *
   * @param mayGiveUp whether to end the cell at a class that the program uses and that does not
   *     load
   */
  static void switchOn(boolean mayGiveUp) {
    List<String> switches = listed("envmatrix.switches");
    Collections.reverse(switches); // The last are those of the toolkit, which fail most often.
    for (String name : switches) {
      String type = name.substring(0, name.indexOf('#'));
      try {
        Class.forName(type)
            .getMethod(name.substring(type.length() + 1), boolean.class)
            .invoke(null, true);
      } catch (LinkageError e) {
        UNUSABLE.put(type, e);
        if (USED.remove(type)) {
          reportUnusable(type, e);
          if (mayGiveUp) {
            System.exit(1);
          }
        }
      } catch (ReflectiveOperationException notInThisRelease) {
        // If the program needs it, the program fails.
      }
    }
  }

  /** A program that reaches a class by reflection shows its use only by failing on it. */
  static void noteUseIn(Throwable failure) {
    for (Throwable e : Throwables.causes(failure)) {
      if (e instanceof NoClassDefFoundError && e.getMessage() != null) {
        String type = e.getMessage().substring(e.getMessage().lastIndexOf(' ') + 1);
        Throwable reason = UNUSABLE.remove(type);
        if (reason != null) {
          Throwables.report("unusable", type, reason);
        }
      }
    }
  }

  /** Runs after the program, which may first set properties that steer the loading. */
  static void loadAllUsed() {
    for (String type : USED) {
      try {
        Class.forName(type, true, ProgramThreads.programsLoader());
      } catch (LinkageError e) {
        reportUnusable(type, e);
      } catch (ClassNotFoundException notInThisRelease) {
        // The program may well test for the release before it uses the class.
      }
    }
  }

  private static void reportUnusable(String type, Throwable e) {
    Watch.noteFullTmp();
    Throwables.report("unusable", type, e);
    System.err.println("The program uses " + type + ", which does not load: " + e);
  }

  private static List<String> listed(String property) {
    List<String> names = new ArrayList<>();
    StringTokenizer list = new StringTokenizer(System.getProperty(property, ""), ",");
    while (list.hasMoreTokens()) {
      names.add(list.nextToken());
    }
    return names;
  }
}
