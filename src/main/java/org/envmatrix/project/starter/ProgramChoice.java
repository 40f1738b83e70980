package org.envmatrix.project.starter;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.envmatrix.binary.ClassFile;

/** Which of the classes with a main method are worth a row. */
final class ProgramChoice {
  /** A first run should be short. */
  private static final int MOST_PROGRAMS = 5;

  private static final List<String> WINDOWS =
      List.of(
          "java.awt.Frame",
          "javax.swing.JFrame",
          "javafx.application.Application",
          "org.lwjgl.glfw.GLFW");

  private final Set<String> usingCuda = new TreeSet<>();
  private final Set<String> others = new TreeSet<>();
  private final Set<String> withWindows = new TreeSet<>();
  private final Map<String, Integer> javas = new TreeMap<>();

  void addMains(CudaSigns.Within classPath, List<String> mains) throws IOException {
    for (String main : mains) {
      ClassFile file = classPath.classes.find(main).orElse(null);
      if (file != null && main.matches("[\\p{L}_$][\\p{L}\\p{N}_$.]*")) {
        javas.put(main, file.java());
        boolean uses = classPath.isUsedBy(main);
        (opensWindow(file) ? withWindows : uses ? usingCuda : others).add(main);
      }
    }
  }

  /** If none is seen to get to CUDA, a framework may do so by reflection, and all may. */
  private Set<String> candidates() {
    return usingCuda.isEmpty() ? others : usingCuda;
  }

  List<String> kept() {
    return candidates().stream().limit(MOST_PROGRAMS).toList();
  }

  /** How many more could run. */
  int beyond() {
    return candidates().size() - kept().size();
  }

  /** Each with the reason. */
  SortedMap<String, String> leftOut() {
    SortedMap<String, String> reasons = new TreeMap<>();
    others.forEach(main -> reasons.put(main, "it does not seem to use CUDA"));
    withWindows.forEach(main -> reasons.put(main, "it opens a window"));
    reasons.keySet().removeAll(candidates());
    return reasons;
  }

  /**
   * Few patterns that match all that could run and no other, and will take in new ones beside them.
   */
  List<String> patterns() {
    if (candidates().size() == 1) {
      return List.copyOf(candidates());
    }
    Map<String, List<String>> byPackage =
        candidates().stream()
            .collect(
                Collectors.groupingBy(ProgramChoice::packageOf, TreeMap::new, Collectors.toList()));
    String shared = byPackage.keySet().stream().reduce(ProgramChoice::sharedPackage).orElse("");
    if (!shared.isEmpty()
        && leftOut().keySet().stream().noneMatch(main -> main.startsWith(shared))) {
      return List.of(shared + (byPackage.size() == 1 ? "*" : "**"));
    }
    List<String> mixed = leftOut().keySet().stream().map(ProgramChoice::packageOf).toList();
    return byPackage.entrySet().stream()
        .flatMap(
            in ->
                in.getKey().isEmpty() || in.getValue().size() == 1 || mixed.contains(in.getKey())
                    ? in.getValue().stream()
                    : Stream.of(in.getKey() + "*"))
        .toList();
  }

  /** The oldest Java that runs all that are kept. */
  int java() {
    return kept().stream().mapToInt(main -> javas.getOrDefault(main, 0)).max().orElse(0);
  }

  private static boolean opensWindow(ClassFile file) {
    return Stream.concat(file.supertypes().stream(), file.usedClasses())
        .anyMatch(WINDOWS::contains);
  }

  /** With its last point. */
  private static String packageOf(String name) {
    return name.substring(0, name.lastIndexOf('.') + 1);
  }

  private static String sharedPackage(String one, String other) {
    return other.startsWith(one)
        ? one
        : sharedPackage(packageOf(one.substring(0, one.length() - 1)), other);
  }
}
