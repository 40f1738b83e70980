package org.envmatrix.project.classes;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.envmatrix.binary.ClassFile;
import org.envmatrix.binary.ClassFile.Reference;
import org.envmatrix.binding.Binding;

/**
 * What a whole program uses from outside itself.
 *
 * @param outside the classes that it calls and does not have, such as those of a binding
 * @param ownCalls what the user's own classes, as against their dependencies, use of those
 * @param incomplete whether it may use more, as by reflection
 * @param startsJUnit whether it is a main method that runs tests
 */
public record ProgramUse(
    Set<String> outside,
    List<Reference> ownCalls,
    NativeUse natives,
    boolean incomplete,
    boolean startsNvcc,
    boolean startsJUnit) {
  /** The classes with tests that fit these patterns, or all for no patterns. */
  public static List<String> testClasses(
      ClassPath classes, List<JavaSource> sources, List<String> patterns) {
    return new TestClasses(classes, patterns).find(sources);
  }

  public static ProgramUse ofMain(ClassPath classes, List<JavaSource> sources, String main) {
    if (main.startsWith("org.junit.")) {
      ProgramUse tests = ofTests(classes, sources, testClasses(classes, sources, List.of()));
      return new ProgramUse(
          tests.outside, tests.ownCalls, tests.natives, tests.incomplete, tests.startsNvcc, true);
    }
    var reach = new Reach(classes);
    boolean compiled = classes.find(main).isPresent() && !isAmong(sources, main);
    if (compiled) {
      // From Java 25 on, a main method that is not static is called on a new object.
      String first =
          classes.find(main).filter(ClassFile::hasMain).isPresent() ? "main" : "main|<init>";
      reach.from(main, method -> method.name().matches(first));
      if (reach.isReflective()) {
        new RunByFramework(classes).classes(main).forEach(name -> reach.from(name, method -> true));
      }
    }
    return of(reach, main, classes, sources, !compiled && sources.isEmpty());
  }

  public static ProgramUse ofTests(
      ClassPath classes, List<JavaSource> sources, List<String> tests) {
    var reach = new Reach(classes);
    List<String> compiled = tests.stream().filter(name -> !isAmong(sources, name)).toList();
    for (String name : new RunByJUnit(classes).classes(compiled)) {
      reach.from(name, RunByJUnit::mayCall);
    }
    return of(reach, tests.isEmpty() ? "" : tests.get(0), classes, sources, false);
  }

  private static ProgramUse of(
      Reach reach, String start, ClassPath classes, List<JavaSource> sources, boolean unread) {
    Set<String> named = new HashSet<>();
    for (JavaSource source : sources) {
      Set<String> words = source.words();
      source.noteLibraries(reach.natives());
      for (String name : source.possibleClasses()) {
        if (classes.find(name).isEmpty()) {
          named.add(name);
        } else if (!isAmong(sources, name)) {
          reach.from(name, m -> words.contains(m.name()) || m.name().equals("<init>"));
        }
      }
    }
    reach.natives().classes().stream()
        .filter(name -> classes.isOwn(name, start))
        .forEach(reach.natives().ownClasses()::add);
    Set<String> outside = reach.outsideClasses();
    outside.addAll(named);
    return new ProgramUse(
        outside,
        reach.outsideUsedBy(name -> classes.isOwn(name, start)),
        reach.natives(),
        unread || reach.isReflective() || sources.stream().anyMatch(JavaSource::isReflective),
        reach.startsNvcc() || sources.stream().anyMatch(JavaSource::startsNvcc),
        reach.startsJUnit());
  }

  private static boolean isAmong(List<JavaSource> sources, String className) {
    return sources.stream()
        .anyMatch(
            source ->
                source.className().equals(className) || source.testClasses().contains(className));
  }

  /**
   * The libraries that it needs with this binding, besides nvcc.
   *
   * @param known all libraries. Where a recipe names no classes, a class that is called after a
   *     library, as org.lwjgl.cuda.NVRTC is, asks for it.
   */
  public List<String> libraries(Binding binding, Collection<String> known) {
    List<String> libraries = new ArrayList<>(binding.librariesOf(outside));
    if (binding.parts().isEmpty() && binding.core().classes().isEmpty()) {
      known.stream()
          .filter(library -> library.matches("(cu|nv|npp).*") && !library.equals("nvcc"))
          .filter(library -> outside.stream().anyMatch(name -> isCalledAfter(name, library)))
          .forEach(libraries::add);
    }
    if (incomplete) {
      libraries.addAll(binding.start().usualLibraries());
    }
    return libraries.stream().distinct().toList();
  }

  private static boolean isCalledAfter(String className, String library) {
    return className.toLowerCase(Locale.ROOT).matches(".*\\.j?" + library + "\\d*(\\..*)?");
  }
}
