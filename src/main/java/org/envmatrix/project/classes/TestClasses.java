package org.envmatrix.project.classes;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.envmatrix.binary.ClassFile;

/** Finds the classes that may hold JUnit tests. In the cell, JUnit decides what they hold. */
final class TestClasses {
  private static final Set<String> SUITES =
      Set.of("org.junit.runners.Suite$SuiteClasses", "org.junit.platform.suite.api.Suite");

  private final ClassPath classes;
  private final List<String> patterns;
  private final Predicate<String> wanted;

  TestClasses(ClassPath classes, List<String> patterns) {
    this.classes = classes;
    this.patterns = patterns;
    wanted = patterns.isEmpty() ? name -> true : new ClassPattern(patterns);
  }

  List<String> find(List<JavaSource> sources) {
    List<String> own =
        Stream.concat(
                sources.stream().flatMap(source -> source.testClasses().stream()).filter(wanted),
                in(Files::isDirectory))
            .distinct()
            .toList();
    if (own.isEmpty()) {
      return in(Files::isRegularFile).distinct().toList();
    }
    // A class that is named in full may lie in a jar.
    Set<String> found = Set.copyOf(own);
    Stream<String> named =
        patterns.stream().filter(name -> !found.contains(name)).filter(this::isTest);
    return Stream.concat(own.stream(), named).distinct().toList();
  }

  private Stream<String> in(Predicate<Path> entries) {
    return classes.entries().stream()
        .filter(entries)
        .flatMap(entry -> classes.classesIn(entry).stream())
        .filter(name -> wanted.test(name) && isTest(name));
  }

  private boolean isTest(String name) {
    return !isJUnits(name)
        && classes.find(name).filter(this::runsByItself).isPresent()
        && hasToDoWithJUnit(name, new HashSet<>());
  }

  /** An inner class runs with the class around it. A suite would run its classes a second time. */
  private boolean runsByItself(ClassFile type) {
    String outer = type.name().substring(0, Math.max(0, type.name().lastIndexOf('$')));
    return (type.isConcrete() || RunByJUnit.encloses(type))
        && !type.name().matches(".*\\$\\d.*")
        && classes.find(outer).filter(o -> o.innerClasses().contains(type.name())).isEmpty()
        && (!patterns.isEmpty() || type.annotations().stream().noneMatch(SUITES::contains));
  }

  private boolean hasToDoWithJUnit(String name, Set<String> seen) {
    return isJUnits(name)
        || (seen.add(name)
            && classes.find(name).stream()
                .flatMap(TestClasses::related)
                .anyMatch(other -> hasToDoWithJUnit(other, seen)));
  }

  private static Stream<String> related(ClassFile type) {
    return Stream.concat(
        Stream.of(type.annotations(), type.supertypes(), type.innerClasses())
            .flatMap(List::stream)
            .filter(name -> !name.startsWith("java.")),
        type.methods().values().stream().flatMap(method -> method.annotations().stream()));
  }

  private static boolean isJUnits(String name) {
    return name.startsWith("org.junit.") || name.startsWith("junit.");
  }
}
