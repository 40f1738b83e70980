package org.envmatrix.project.classes;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.envmatrix.binary.ClassFile;

/** The code that JUnit calls for some test classes, though no call to it is written. */
record RunByJUnit(ClassPath own) {
  private static final Set<String> SWITCHED_OFF =
      Set.of("org.junit.Ignore", "org.junit.jupiter.api.Disabled");

  /** The body of a lambda is such a method. It counts if the method around it does. */
  private static final int SYNTHETIC = 0x1000;

  static boolean mayCall(ClassFile.Method method) {
    return (method.access() & SYNTHETIC) == 0 && isOn(method.annotations());
  }

  /** The tests, their nested tests, and the extensions, runners and sources that they name. */
  Set<String> classes(List<String> tests) {
    Set<String> found = new LinkedHashSet<>();
    Deque<String> next = new ArrayDeque<>(tests);
    for (String name = next.poll(); name != null; name = next.poll()) {
      ClassFile type =
          name.matches("(java|junit|org\\.junit)\\..*") ? null : own.find(name).orElse(null);
      if (type != null && isOn(type.annotations()) && found.add(name)) {
        next.addAll(type.innerClasses());
        if (encloses(type)) {
          next.addAll(nestedIn(name));
        }
        next.addAll(type.supertypes());
        next.addAll(type.namedByAnnotations());
        // An annotation of the user's own may bring an extension.
        next.addAll(type.annotations());
        type.methods().values().forEach(method -> next.addAll(method.annotations()));
      }
    }
    return found;
  }

  /** Whether its runner runs the static classes in it. */
  static boolean encloses(ClassFile type) {
    return type.namedByAnnotations().contains("org.junit.experimental.runners.Enclosed");
  }

  private List<String> nestedIn(String outer) {
    return own.entries().stream()
        .flatMap(entry -> own.classesIn(entry).stream())
        .filter(name -> name.startsWith(outer + "$"))
        .toList();
  }

  private static boolean isOn(List<String> annotations) {
    return annotations.stream().noneMatch(SWITCHED_OFF::contains);
  }
}
