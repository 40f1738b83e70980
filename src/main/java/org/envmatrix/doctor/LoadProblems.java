package org.envmatrix.doctor;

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
import org.envmatrix.compat.check.Checks;
import org.envmatrix.doctor.loader.Loader;
import org.envmatrix.doctor.loader.Obstacle;
import org.envmatrix.doctor.machine.Library;
import org.envmatrix.doctor.machine.Machine;
import org.envmatrix.doctor.machine.SearchPath;
import org.envmatrix.doctor.machine.Toolkits;
import org.envmatrix.link.LibraryFiles;
import org.envmatrix.verdict.Explanation;
import org.envmatrix.verdict.LoadFinding;

/**
 * Puts what a loader would run into before the checks. The evidence names more than a loader does.
 */
record LoadProblems(Environment env, SearchPath path, Toolkits toolkits) {

  /** One problem for each obstacle, however many natives meet it; what stops a load comes first. */
  List<Explanation> of(List<Loader.Attempt> attempts) {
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

  List<Explanation> of(Obstacle obstacle, List<String> users) {

    // JCuda loads each native only when its classes are first used.
    String only =
        users.stream().allMatch(user -> user.startsWith("JNv"))
            ? " This matters only to programs that use " + String.join(" or ", users) + "."
            : "";
    return Checks.explain(env, finding(obstacle, users)).stream()
        .map(
            p ->
                new Explanation(
                    p.cause(),
                    p.confidence(),
                    p.evidence(),
                    p.remedy() + only,
                    p.needsDriver(),
                    p.dependencies(),
                    p.findings()))
        .toList();
  }

  static String name(Library root) {
    return NativeName.of(root.name())
        .filter(own -> own.binding().equals("jcuda"))
        .map(NativeName::name)
        .orElse(root.name());
  }

  private LoadFinding finding(Obstacle obstacle, List<String> users) {
    if (obstacle instanceof Obstacle.NotFound absent) {
      return files(absent).locate(new LoadFinding.MissingLibrary(absent.name(), users));
    } else if (obstacle instanceof Obstacle.NoVersion old) {
      return new LoadFinding.MissingVersion(old.library().toString(), old.version(), users, "");
    } else if (obstacle instanceof Obstacle.NoSymbols lack) {
      return new LoadFinding.MissingFunctions(
          lack.library(), List.copyOf(lack.symbols()), lack.whenCalled(), users, "");
    } else if (obstacle instanceof Obstacle.OtherPlatform other) {
      return new LoadFinding.OtherPlatform(
          other.file().toString(),
          other.platform().toString(),
          path.target().toString(),
          other.platform().bits() != path.target().bits(),
          users,
          "");
    }
    var damaged = (Obstacle.Damaged) obstacle;
    return new LoadFinding.DamagedLibrary(damaged.file().toString(), damaged.reason(), users);
  }

  private LibraryFiles files(Obstacle.NotFound absent) {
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
    return new LibraryFiles(files, absent.alsoSearched().stream().map(Path::toString).toList());
  }
}
