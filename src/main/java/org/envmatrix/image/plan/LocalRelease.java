package org.envmatrix.image.plan;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.envmatrix.binary.ClassFile;
import org.envmatrix.binding.Binding;
import org.envmatrix.binding.Part;
import org.envmatrix.image.local.LocalPlan;
import org.envmatrix.matrix.LocalFiles;
import org.envmatrix.project.classes.ClassPath;
import org.envmatrix.storage.Cache;

/**
 * Unreleased jars of a binding, from the matrix file's {@code bindings:}. Jars are named by their
 * paths in the cell.
 *
 * @param natives for every jar, what each of its natives imports
 * @param nativeJars those that hold natives and none of the binding's classes
 */
record LocalRelease(
    LocalPlan layer,
    Set<String> classes,
    Map<String, Map<String, List<String>>> natives,
    List<String> nativeJars) {
  static LocalRelease read(
      LocalFiles patterns, Binding binding, String folder, JarFacts facts, Cache cache)
      throws IOException {
    Map<String, Path> jars = new LinkedHashMap<>();
    Set<String> classes = new HashSet<>();
    List<String> cores = new ArrayList<>();
    Set<String> dependedOn = new TreeSet<>();
    List<String> withoutClasses = new ArrayList<>();
    for (Path jar : patterns.find()) {
      String name = jar.getFileName().toString();
      if (name.matches(".*-(sources|javadoc|tests)\\.jar")) {
        continue;
      }
      String path = folder + "/" + name.replace(':', '_');
      if (jars.put(path, jar) != null) {
        throw patterns.error("two of these jars are named " + name + ".");
      }
      List<String> held = classes(jar, patterns);
      classes.addAll(held);
      if (binding.core().loaders().stream().limit(1).anyMatch(held::contains)) {
        cores.add(name);
        dependedOn.addAll(usedByLoader(jar, binding));
      } else if (!has(binding.core(), held)) {
        withoutClasses.add(path);
      }
    }
    if (cores.size() > 1) {
      throw patterns.error(
          "more than one of these jars holds %s's classes: %s"
              .formatted(binding.title(), String.join(", ", cores)));
    } else if (binding.core().loaders().isEmpty()
        ? !has(binding.core(), classes)
        : cores.isEmpty()) {
      throw patterns.error("none of these jars holds %s's classes.".formatted(binding.title()));
    }
    dependedOn.removeAll(classes);
    if (!dependedOn.isEmpty()) {
      throw patterns.error(
          "%s needs %s, which none of these jars holds. List the jars that it depends on too."
              .formatted(cores.get(0), dependedOn.iterator().next()));
    }
    var layer = new LocalPlan(jars, cache);
    Map<String, Map<String, List<String>>> natives = new LinkedHashMap<>();
    for (Map.Entry<String, Path> jar : jars.entrySet()) {
      natives.put(
          jar.getKey(),
          facts.imports(
              jar.getValue(), Objects.requireNonNull(layer.checksums().get(jar.getKey()))));
    }
    withoutClasses.removeIf(jar -> natives.getOrDefault(jar, Map.of()).isEmpty());
    return new LocalRelease(layer, classes, natives, withoutClasses);
  }

  boolean has(Part part) {
    return (part.classes().isEmpty() && !part.loaders().isEmpty())
        ? part.loaders().stream().anyMatch(classes::contains)
        : has(part, classes);
  }

  /** A recipe that names no classes is content with any. */
  private static boolean has(Part part, Collection<String> classes) {
    return classes.stream()
        .anyMatch(
            name -> part.classes().isEmpty() || part.classes().stream().anyMatch(name::startsWith));
  }

  /** The classes of the binding's dependencies that it cannot start without. */
  private static List<String> usedByLoader(Path jar, Binding binding) throws IOException {
    try (var zip = new ZipFile(jar.toFile())) {
      ZipEntry loader = zip.getEntry(ClassPath.pathOf(binding.core().loaders().get(0)));
      return ClassFile.read(zip.getInputStream(loader).readAllBytes()).methods().values().stream()
          .flatMap(method -> method.references().stream())
          .map(reference -> reference.owner().replace('/', '.'))
          .filter(
              name ->
                  binding.ownsEntry(ClassPath.pathOf(name)) && !has(binding.core(), List.of(name)))
          .toList();
    } catch (IllegalArgumentException damaged) {
      return List.of(); // The cell's JVM will say what is wrong with the class.
    }
  }

  private static List<String> classes(Path jar, LocalFiles patterns) throws IOException {
    if (!Files.isRegularFile(jar)) {
      throw patterns.error(patterns.name(jar) + " is not a jar.");
    }
    try (var zip = new ZipFile(jar.toFile())) {
      return zip.stream()
          .map(ZipEntry::getName)
          .filter(name -> name.endsWith(".class"))
          .map(name -> name.substring(0, name.lastIndexOf('.')).replace('/', '.'))
          .toList();
    } catch (ZipException e) {
      throw patterns.error(patterns.name(jar) + " is not a jar, or is damaged.");
    }
  }
}
