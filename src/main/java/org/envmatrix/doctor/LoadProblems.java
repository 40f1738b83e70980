package org.envmatrix.doctor;

import static java.util.stream.Collectors.joining;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.envmatrix.binding.release.NativeName;
import org.envmatrix.compat.Environment;
import org.envmatrix.compat.Installation;
import org.envmatrix.compat.Problem;
import org.envmatrix.compat.Remedy;
import org.envmatrix.compat.check.Checks;
import org.envmatrix.compat.check.Symptom;
import org.envmatrix.cuda.CudaLibrary;
import org.envmatrix.doctor.loader.Loader;
import org.envmatrix.doctor.loader.Obstacle;
import org.envmatrix.doctor.machine.Library;
import org.envmatrix.doctor.machine.Machine;
import org.envmatrix.doctor.machine.SearchPath;
import org.envmatrix.doctor.machine.Toolkits;
import org.envmatrix.verdict.Cause;
import org.envmatrix.verdict.Confidence;

/**
 * Puts what a loader would run into before the checks. The evidence names more than a loader does.
 */
record LoadProblems(Environment env, SearchPath path, Toolkits toolkits) {
  private static final int MOST_SYMBOLS = 40;

  /** One problem for each obstacle, however many natives meet it; what stops a load comes first. */
  List<Problem> of(List<Loader.Attempt> attempts) {
    Map<Object, Obstacle> obstacles = new LinkedHashMap<>();
    Map<Object, Set<String>> users = new HashMap<>();
    for (Loader.Attempt attempt : attempts) {
      for (Obstacle obstacle : attempt.obstacles()) {
        Object key = obstacle instanceof Obstacle.NotFound absent ? absent.name() : obstacle;
        obstacles.putIfAbsent(key, obstacle);
        users.computeIfAbsent(key, unused -> new LinkedHashSet<>()).add(name(attempt.root()));
      }
    }
    return obstacles.entrySet().stream()
        .sorted(Comparator.comparing(entry -> !entry.getValue().stopsLoading()))
        .flatMap(
            entry ->
                of(entry.getValue(), List.copyOf(users.getOrDefault(entry.getKey(), Set.of())))
                    .stream())
        .toList();
  }

  List<Problem> of(Obstacle obstacle, List<String> users) {
    String by = "needed by " + String.join(", ", users);

    // JCuda loads each native only when its classes are first used.
    String only =
        users.stream().allMatch(user -> user.startsWith("JNv"))
            ? " This matters only to programs that use " + String.join(" or ", users) + "."
            : "";
    return explain(obstacle, users.get(0), by).stream()
        .map(p -> p.withRemedy(p.remedy() + only))
        .toList();
  }

  static String name(Library root) {
    return NativeName.of(root.name())
        .filter(own -> own.binding().equals("jcuda"))
        .map(NativeName::name)
        .orElse(root.name());
  }

  private List<Problem> explain(Obstacle obstacle, String user, String by) {
    if (obstacle instanceof Obstacle.NotFound absent) {
      String evidence = "%s is not found (%s)".formatted(absent.name(), by);
      var symptom = new Symptom(Symptom.Kind.LIBRARY_NOT_FOUND, absent.name(), user, evidence);
      Symptom.Kind own = Symptom.Kind.NATIVE_NOT_IN_JARS;
      return Checks.of(
          env.with(files(absent)),
          NativeName.of(absent.name()).isPresent() ? new Symptom(own, "", "", evidence) : symptom);
    } else if (obstacle instanceof Obstacle.NoVersion old) {
      String evidence =
          "%s: version `%s' not found (%s)".formatted(old.library(), old.version(), by);
      return Checks.of(
          env, new Symptom(Symptom.Kind.VERSION_NOT_FOUND, old.version(), user, evidence));
    } else if (obstacle instanceof Obstacle.NoSymbols lack) {
      List<String> symbols = List.copyOf(lack.symbols());
      int more = symbols.size() - MOST_SYMBOLS;
      String evidence =
          "%s lacks %s%s (%s%s)"
              .formatted(
                  lack.library(),
                  symbols.stream().limit(MOST_SYMBOLS).collect(joining(", ")),
                  more > 0 ? " and " + more + " more" : "",
                  by,
                  lack.whenCalled()
                      ? "; loading succeeds, and only a call of what is lacking fails"
                      : "");
      return Checks.of(
          env, new Symptom(Symptom.Kind.FUNCTION_NOT_FOUND, symbols.get(0), user, evidence));
    } else if (obstacle instanceof Obstacle.OtherPlatform other) {
      String evidence =
          "%s is a %d-bit library for %s, not for %s (%s)"
              .formatted(
                  other.file(), other.platform().bits(), other.platform(), path.target(), by);
      return other.platform().bits() == path.target().bits()
          ? unusable(other.file(), evidence)
          : Checks.of(env, new Symptom(Symptom.Kind.WRONG_BITS, "", user, evidence));
    }
    var damaged = (Obstacle.Damaged) obstacle;
    return unusable(
        damaged.file(), "%s is damaged: %s (%s)".formatted(damaged.file(), damaged.reason(), by));
  }

  private static List<Problem> unusable(Path file, String evidence) {
    String name = Machine.name(file);
    boolean driver = CudaLibrary.of(name).filter(CudaLibrary::isDriver).isPresent();
    Remedy remedy =
        Remedy.step(
            "Remove that file, and install " + (driver ? "NVIDIA's driver" : name) + " again.");
    return List.of(
        new Problem(
            driver ? Cause.DRIVER_MISSING : Cause.LIBRARY_MISSING,
            Confidence.PROVEN,
            evidence,
            remedy));
  }

  private Installation files(Obstacle.NotFound absent) {
    List<String> files =
        Stream.of(
                path.files().stream(),
                absent.alsoSearched().stream().flatMap(f -> Machine.list(f).stream()),
                toolkits.files().stream())
            .flatMap(some -> some)
            .filter(
                file ->
                    Machine.name(file).toLowerCase(Locale.ROOT).endsWith(".dll")
                        == path.target().windows())
            .filter(Files::exists)
            .map(Path::toString)
            .toList();
    return new Installation(
        files, absent.alsoSearched().stream().map(Path::toString).toList(), List.of());
  }
}
