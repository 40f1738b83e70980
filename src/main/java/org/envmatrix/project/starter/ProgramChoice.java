package org.envmatrix.project.starter;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.envmatrix.binary.ClassFile;
import org.envmatrix.project.UsedBinding;
import org.envmatrix.project.classes.ClassPath;
import org.envmatrix.project.classes.ProgramUse;

/** Which of the classes with a main method are worth a row, and which libraries the code uses. */
final class ProgramChoice {
  private static final List<String> WINDOWS =
      List.of(
          "java.awt.Frame",
          "javax.swing.JFrame",
          "javafx.application.Application",
          "org.lwjgl.glfw.GLFW");

  private final List<UsedBinding> bindings;
  private final Set<String> usingBinding = new TreeSet<>();
  private final Set<String> others = new TreeSet<>();
  private final Set<String> withWindows = new TreeSet<>();
  private final Set<String> libraries = new TreeSet<>();
  private final Map<String, Integer> javas = new TreeMap<>();

  ProgramChoice(List<UsedBinding> bindings) {
    this.bindings = bindings;
  }

  void addMains(List<Path> classPath, List<String> mains) {
    try (ClassPath classes = withoutBinding(classPath)) {
      for (String main : mains) {
        ClassFile file = classes.find(main).orElse(null);
        if (file == null || !main.matches("[\\p{L}_$][\\p{L}\\p{N}_$.]*")) {
          continue;
        }
        javas.put(main, file.java());
        ProgramUse use = ProgramUse.ofMain(classes, List.of(), main);
        if (opensWindow(file)) {
          withWindows.add(main);
        } else if (bindings.stream()
            .anyMatch(used -> use.outside().stream().anyMatch(used::offers))) {
          usingBinding.add(main);
          addLibraries(use);
        } else {
          others.add(main);
        }
      }
    }
  }

  void addTests(List<Path> classPath, List<String> tests) {
    try (ClassPath classes = withoutBinding(classPath)) {
      addLibraries(ProgramUse.ofTests(classes, List.of(), tests));
    }
  }

  /**
   * If none is seen to reach the binding, a framework may do so by reflection, and all are kept.
   */
  Set<String> kept() {
    return usingBinding.isEmpty() ? others : usingBinding;
  }

  /** Each with the reason. */
  SortedMap<String, String> leftOut() {
    SortedMap<String, String> reasons = new TreeMap<>();
    others.forEach(main -> reasons.put(main, "it does not seem to use the binding"));
    withWindows.forEach(main -> reasons.put(main, "it opens a window"));
    reasons.keySet().removeAll(kept());
    return reasons;
  }

  /** Few patterns that match those kept and no other, and will take in new ones beside them. */
  List<String> patterns() {
    if (kept().size() == 1) {
      return List.copyOf(kept());
    }
    Map<String, List<String>> byPackage =
        kept().stream()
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

  List<String> libraries() {
    return List.copyOf(libraries);
  }

  /** The oldest Java that runs all that are kept. */
  int java() {
    return kept().stream().mapToInt(main -> javas.getOrDefault(main, 0)).max().orElse(0);
  }

  private ClassPath withoutBinding(List<Path> classPath) {
    return new ClassPath(
        classPath, path -> bindings.stream().anyMatch(used -> used.binding().ownsEntry(path)));
  }

  private void addLibraries(ProgramUse use) {
    bindings.forEach(used -> libraries.addAll(used.binding().librariesOf(use.outside())));
    if (use.startsNvcc()) {
      libraries.add("nvcc");
    }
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
