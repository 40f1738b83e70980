package org.envmatrix.binary;

import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a compiled Java class offers and refers to. Class names are written as {@code a.b.C$D}.
 *
 * @param java the oldest release that runs it
 * @param isConcrete whether it is neither an interface nor abstract
 * @param supertypes the superclass and the interfaces, without Object
 * @param namedByAnnotations the classes that its annotations and those of its methods name, as
 *     ExtendWith does
 * @param innerClasses the named classes directly inside it that are not static
 * @param methods by name and descriptor, such as {@code main([Ljava/lang/String;)V}
 */
public record ClassFile(
    String name,
    int java,
    boolean isConcrete,
    @Nullable String sourceFile,
    List<String> supertypes,
    List<String> annotations,
    List<String> namedByAnnotations,
    List<String> innerClasses,
    List<String> fields,
    Map<String, Method> methods) {

  /**
   * A use of a class.
   *
   * @param member a method's name and descriptor, a field's name, or empty for the class itself
   */
  public record Reference(String owner, String member) {}

  /**
   * A method, a constructor or the static initialiser.
   *
   * @param access the flags of {@link java.lang.reflect.Modifier}
   * @param strings the constants in its code
   */
  public record Method(
      String name,
      String descriptor,
      int access,
      List<String> annotations,
      List<Reference> references,
      List<String> strings) {}

  /** Class files of Java 8 have the version 52, and each release adds one. */
  public static int javaOf(int version) {
    return version - 44;
  }

  /** Bytes that are no class file are an {@link IllegalArgumentException}. */
  public static ClassFile read(byte[] bytes) {
    try {
      return new ClassFileReader().read(bytes);
    } catch (RuntimeException e) {
      throw new IllegalArgumentException("it is not a class file", e);
    }
  }

  public boolean hasMain() {
    Method main = methods.get("main([Ljava/lang/String;)V");
    return main != null && Modifier.isStatic(main.access()) && Modifier.isPublic(main.access());
  }

  /** The names of its fields and methods. */
  public Stream<String> memberNames() {
    return Stream.concat(fields.stream(), methods.values().stream().map(Method::name));
  }

  /** The classes that its code uses. */
  public Stream<String> usedClasses() {
    return methods.values().stream()
        .flatMap(method -> method.references().stream())
        .map(Reference::owner);
  }
}
