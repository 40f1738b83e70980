package org.envmatrix.run.judge.user;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.envmatrix.binary.ClassFile;
import org.envmatrix.binary.ClassFile.Reference;
import org.envmatrix.binding.Globs;
import org.envmatrix.image.plan.UserCode;
import org.envmatrix.project.classes.ClassPath;
import org.envmatrix.run.judge.evidence.CellFiles;
import org.jspecify.annotations.Nullable;

/** Which names belong to the cell's binding. Its jars are read only as far as they are asked. */
final class BindingApi {
  private static final Pattern OF_JUNIT_OR_JAVAC =
      Pattern.compile("^(org\\.(junit|hamcrest|opentest4j)|junit|com\\.sun|sun)\\.");

  private final ClassPath jars;

  private final UserCode.BindingNames names;
  private @Nullable Set<String> classes;

  BindingApi(CellFiles files, UserCode.BindingNames names) {
    jars = files.bindingClasses();
    this.names = names;
  }

  /** Whether this class is the binding's in this release, or would be in another. */
  boolean owns(String className) {
    return new Globs(names.entries()).test(ClassPath.pathOf(className))
        || !classesIn(packageOf(className)).isEmpty();
  }

  /** The library that would have brought this class into the cell. */
  Optional<String> leftOutLibrary(String className) {
    return names.leftOut().entrySet().stream()
        .filter(start -> className.startsWith(start.getKey()))
        .filter(start -> all().stream().noneMatch(name -> name.startsWith(start.getKey())))
        .map(Map.Entry::getValue)
        .findFirst();
  }

  /** The members of a class, or the simple names of the classes in a package. */
  List<String> namesIn(String scope) {
    try (jars) {
      return jars.find(binaryName(scope))
          .map(type -> type.memberNames().toList())
          .orElseGet(() -> classesIn(scope));
    }
  }

  /** The compiler writes a nested class with dots. */
  String binaryName(String name) {
    String outer = packageOf(name);
    return outer.isEmpty() || !has(binaryName(outer))
        ? name
        : binaryName(outer) + "$" + name.substring(outer.length() + 1);
  }

  /** The class itself comes first. */
  List<String> withSupertypes(String className) {
    try (jars) {
      String name = binaryName(className);
      Stream<String> parents = jars.find(name).stream().flatMap(type -> type.supertypes().stream());
      return Stream.concat(Stream.of(name), parents.flatMap(p -> withSupertypes(p).stream()))
          .toList();
    }
  }

  /** Takes a method's name and descriptor, without the type of its result. */
  boolean declares(String className, String form) {
    try (jars) {
      return jars.find(className).stream()
          .flatMap(type -> type.methods().keySet().stream())
          .anyMatch(method -> method.startsWith(form));
    }
  }

  /** Whether the binding has the package of this member's class, and not the member. */
  boolean lacks(Reference use) {
    try (jars) {
      return has(use.owner())
          ? !mayOffer(use.owner(), use.member())
          : !classesIn(packageOf(use.owner())).isEmpty();
    }
  }

  private boolean mayOffer(String className, String member) {
    ClassFile type = jars.find(className).orElse(null);
    String name = member.replaceFirst("\\(.*", "");
    if (type == null) {
      return !EntryMistakes.isJavas(className) || JavaLibrary.has(className, name);
    }
    return type.methods().containsKey(member)
        || type.memberNames().anyMatch(member::equals)
        || Stream.concat(type.supertypes().stream(), Stream.of("java.lang.Object"))
            .anyMatch(parent -> !name.equals("<init>") && mayOffer(parent, member));
  }

  private static String packageOf(String className) {
    return className.substring(0, Math.max(0, className.lastIndexOf('.')));
  }

  boolean has(String className) {
    return all().contains(className);
  }

  Set<String> all() {
    if (classes == null) {
      try (jars) {
        classes =
            jars.entries().stream()
                .flatMap(jar -> jars.classesIn(jar).stream())
                .filter(OF_JUNIT_OR_JAVAC.asPredicate().negate())
                .collect(Collectors.toSet());
      }
    }
    return classes;
  }

  private List<String> classesIn(String packageName) {
    return all().stream()
        .filter(
            name -> name.lastIndexOf('.') == packageName.length() && name.startsWith(packageName))
        .map(name -> name.substring(packageName.length() + 1))
        .toList();
  }
}
