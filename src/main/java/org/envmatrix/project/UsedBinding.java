package org.envmatrix.project;

import java.util.ArrayList;
import java.util.List;
import org.envmatrix.binding.Binding;
import org.envmatrix.binding.Bindings;
import org.envmatrix.binding.Coordinates;
import org.envmatrix.project.build.Dependency;
import org.envmatrix.project.classes.ClassPath;

/** A release of a binding that a program was built with. */
public record UsedBinding(Binding binding, String version) {
  /** The version where only the program's calls show the binding. */
  public static final String UNKNOWN = "";

  /** Those of a class path, however indirectly they came onto it. */
  public static List<UsedBinding> among(List<Dependency> classPath, Bindings bindings) {
    return inArtifacts(
        classPath.stream()
            .map(jar -> new Coordinates(jar.group(), jar.artifact(), jar.version(), ""))
            .toList(),
        bindings);
  }

  /** Leaves out a binding that only comes with another one, which is built on it. */
  public static List<UsedBinding> inArtifacts(List<Coordinates> jars, Bindings bindings) {
    List<UsedBinding> found = new ArrayList<>();
    for (Coordinates jar : jars) {
      for (Binding binding : bindings.all()) {
        binding
            .versionOf(jar.group(), jar.artifact(), jar.version())
            .ifPresent(version -> found.add(new UsedBinding(binding, version)));
      }
    }
    return found.stream()
        .distinct()
        .filter(inner -> found.stream().noneMatch(outer -> inner.binding.isPartOf(outer.binding)))
        .toList();
  }

  public String versionOrExample() {
    return version.equals(UNKNOWN) ? binding.versions().example() : version;
  }

  /** Whether the class is one of the binding's, or of what comes with it. */
  public boolean ownsClass(String name) {
    return binding.ownsEntry(ClassPath.pathOf(name));
  }

  /** Whether a program that calls this class uses the binding. */
  public boolean offers(String name) {
    return ownsClass(name) && binding.core().classes().stream().anyMatch(name::startsWith);
  }
}
