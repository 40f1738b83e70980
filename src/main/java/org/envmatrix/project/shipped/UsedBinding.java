package org.envmatrix.project.shipped;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.envmatrix.binding.Binding;
import org.envmatrix.binding.Bindings;
import org.envmatrix.binding.Coordinates;
import org.envmatrix.project.classes.ClassPath;

/** A release of a binding that a program was built with. */
public record UsedBinding(Binding binding, String version) {
  /** The version where no jar tells it. */
  public static final String UNKNOWN = "";

  /**
   * Leaves out a binding that only comes with another one, which is built on it.
   *
   * @param withNatives the names of those of which natives were seen, in whatever jar
   */
  static List<UsedBinding> among(
      List<Coordinates> jars, Set<String> withNatives, Bindings bindings) {
    List<UsedBinding> found = new ArrayList<>();
    for (Binding binding : bindings.all()) {
      binding.partsWithJars().stream()
          .flatMap(part -> binding.versionsAmong(part, jars).stream())
          .findFirst()
          .or(() -> Optional.of(UNKNOWN).filter(any -> withNatives.contains(binding.name())))
          .ifPresent(version -> found.add(new UsedBinding(binding, version)));
    }
    return found.stream()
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
