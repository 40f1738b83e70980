package org.envmatrix.project;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import org.envmatrix.binary.ClassFile;
import org.envmatrix.project.build.SourceSet;
import org.envmatrix.project.classes.ClassPath;

/** The classes of a folder, a jar or a source set. One that does not exist has none. */
public final class CompiledClasses {
  private CompiledClasses() {}

  /** Reads only those whose names are wanted. */
  public static List<ClassFile> in(Path entry, Predicate<String> wanted) {
    try (var classes = new ClassPath(entry)) {
      return classes.classesIn(entry).stream()
          .filter(wanted)
          .flatMap(name -> classes.find(name).filter(file -> file.name().equals(name)).stream())
          .toList();
    }
  }

  /** The constants in its code that hold a word. Most classes need not be parsed for that. */
  static List<String> constantsWith(String word, SourceSet set) {
    try (var classes = new ClassPath(set.outputs(), path -> false)) {
      return names(set.outputs()).stream()
          .filter(
              name ->
                  classes
                      .read(ClassPath.pathOf(name))
                      .anyMatch(bytes -> new String(bytes, ISO_8859_1).contains(word)))
          .flatMap(name -> classes.find(name).stream())
          .flatMap(type -> type.methods().values().stream())
          .flatMap(method -> method.strings().stream())
          .filter(text -> text.contains(word))
          .toList();
    }
  }

  /** The names of those that can be run. */
  public static List<String> mains(Path entry, Predicate<String> wanted) {
    return in(entry, wanted).stream().filter(ClassFile::hasMain).map(ClassFile::name).toList();
  }

  public static List<ClassFile> in(SourceSet set, Predicate<String> wanted) {
    return set.outputs().stream().flatMap(folder -> in(folder, wanted).stream()).toList();
  }

  public static List<String> mains(SourceSet set, Predicate<String> wanted) {
    return set.outputs().stream().flatMap(folder -> mains(folder, wanted).stream()).toList();
  }

  static List<String> names(List<Path> entries) {
    try (var classes = new ClassPath(entries, path -> false)) {
      return entries.stream().flatMap(entry -> classes.classesIn(entry).stream()).toList();
    }
  }
}
