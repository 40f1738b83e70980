package org.envmatrix.project.classes;

import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.envmatrix.binary.ClassFile;
import org.envmatrix.binary.ClassFile.Method;
import org.envmatrix.binary.ClassFile.Reference;

/**
 * What some methods of a program can call, directly or through the program's other classes. It goes
 * method by method, so a helper that nothing calls adds nothing.
 */
final class Reach {
  /** These never call a binding by themselves, and are too large to follow. */
  private static final Pattern NOT_FOLLOWED =
      Pattern.compile(
          "\\[|(javax?|jdk|sun|com\\.sun|kotlin|scala|junit|ch\\.qos|com\\.google\\.common|org\\."
              + "(junit|opentest4j|assertj|hamcrest|mockito|slf4j|apache\\.(logging|log4j)|w3c|xml))\\.");

  private static final Pattern REFLECTION =
      Pattern.compile(
          "java\\.lang\\.(Class#forName|ClassLoader#loadClass|reflect\\.Method#invoke"
              + "|invoke\\.MethodHandle#invoke\\w*)\\(");
  private static final Pattern CLASS_NAME = Pattern.compile("[a-z]\\w*+(\\.[\\w$]++)++");
  private static final Pattern SIMPLE_NAME = Pattern.compile("[A-Z][\\w$]*");
  private static final Pattern NVCC = Pattern.compile("(\\S*/)?nvcc(\\s|\u0001|$)");

  private static final int NOT_CALLABLE = Modifier.STATIC | Modifier.PRIVATE;

  private record Reached(String owner, Method method) {}

  private final ClassPath own;

  private final Set<String> seen = new HashSet<>();
  private final List<Reached> reached = new ArrayList<>();
  private final Deque<Reached> toRead = new ArrayDeque<>();
  private final Set<Reference> outside = new HashSet<>();

  private final NativeUse natives =
      new NativeUse(new TreeSet<>(), new TreeSet<>(), new TreeSet<>(), new TreeSet<>());

  private boolean reflective;

  private boolean startsJUnit;
  private boolean startsNvcc;

  Reach(ClassPath own) {
    this.own = own;
  }

  /** Adds what these methods of a class and of its supertypes reach. */
  Reach from(String className, Predicate<Method> which) {
    addMethods(className, which, new HashSet<>());
    for (Reached next = toRead.poll(); next != null; next = toRead.poll()) {
      reached.add(next);
      if (Modifier.isNative(next.method().access())) {
        natives.classes().add(next.owner());
      }
      read(next.method());
    }
    return this;
  }

  /** What the code of these classes uses from outside, in the order in which it was found. */
  List<Reference> outsideUsedBy(Predicate<String> callers) {
    return reached.stream()
        .flatMap(
            code ->
                code.method().references().stream()
                    .filter(use -> !use.member().isEmpty() && outside.contains(use))
                    .filter(use -> callers.test(code.owner())))
        .distinct()
        .toList();
  }

  Set<String> outsideClasses() {
    return new TreeSet<>(outside.stream().map(Reference::owner).toList());
  }

  /** Whether it picks classes or methods by name, and so may reach more than was found. */
  boolean isReflective() {
    return reflective;
  }

  NativeUse natives() {
    return natives;
  }

  boolean startsJUnit() {
    return startsJUnit;
  }

  boolean startsNvcc() {
    return startsNvcc;
  }

  static boolean namesNvcc(String text) {
    return text.contains("nvcc") && NVCC.matcher(text).lookingAt();
  }

  private void addMethods(String name, Predicate<Method> which, Set<String> visited) {
    if (!visited.add(name) || NOT_FOLLOWED.matcher(name).lookingAt()) {
      return;
    }
    ClassFile type = own.find(name).orElse(null);
    if (type == null) {
      outside.add(new Reference(name, ""));
      return;
    }

    for (Method method : type.methods().values()) {
      if ((which.test(method) || method.name().equals("<clinit>"))
          && seen.add(name + "#" + method.name() + method.descriptor())) {
        toRead.add(new Reached(name, method));
      }
    }
    type.supertypes().forEach(parent -> addMethods(parent, which, visited));
  }

  private void read(Method method) {
    boolean picksByName = false;
    boolean opensLibraries = false;
    boolean loadsServices =
        method.references().stream().anyMatch(use -> use.owner().equals("java.util.ServiceLoader"));
    for (Reference reference : method.references()) {
      String owner = reference.owner();
      picksByName |= REFLECTION.matcher(owner + "#" + reference.member()).lookingAt();
      opensLibraries |=
          !method.strings().isEmpty() && NativeUse.opensLibraries(owner + "." + reference.member());
      startsJUnit |= owner.startsWith("org.junit.runner.") || owner.contains("junit.platform.");
      boolean followed =
          !NOT_FOLLOWED.matcher(owner).lookingAt()
              || (loadsServices && reference.member().isEmpty());
      if (followed && seen.add(owner + " " + reference.member())) {
        follow(reference);
      }
    }
    reflective |= picksByName;

    for (String text : method.strings()) {
      startsNvcc |= namesNvcc(text);
      natives.noteConstant(text, opensLibraries);
      if (picksByName
          && (CLASS_NAME.matcher(text).matches()
              || (SIMPLE_NAME.matcher(text).matches() && own.find(text).isPresent()))) {
        addWhole(List.of(text));
      }
    }
  }

  private void follow(Reference reference) {
    String member = reference.member();
    ClassFile type = own.find(reference.owner()).orElse(null);
    if (member.isEmpty()) {
      addWhole(own.providers(reference.owner()));
    } else if (type == null) {
      outside.add(reference);
    } else {

      // An object that has a supertype may be called through that, by code that is not followed.
      boolean callable = member.startsWith("<init>") && !type.supertypes().isEmpty();
      addMethods(
          reference.owner(),
          m ->
              member.equals(m.name() + m.descriptor())
                  || (callable && (m.access() & NOT_CALLABLE) == 0 && !m.name().equals("<init>")),
          new HashSet<>());
    }
  }

  private void addWhole(List<String> classes) {
    classes.forEach(name -> addMethods(name, method -> true, new HashSet<>()));
  }
}
