package org.envmatrix.image.local;

import com.fasterxml.jackson.core.type.TypeReference;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOSupplier;
import org.envmatrix.binding.Coordinates;
import org.envmatrix.matrix.EntryPoint;
import org.envmatrix.matrix.LocalFiles;
import org.envmatrix.matrix.UserProgram;
import org.envmatrix.project.classes.ClassPath;
import org.envmatrix.project.classes.ProgramUse;
import org.envmatrix.project.shipped.ExecutableJar;
import org.envmatrix.storage.Cache;
import org.envmatrix.storage.Memo;
import org.jspecify.annotations.Nullable;

/**
 * A user's program, as far as it is the same in all the cells that replace one binding, or none.
 *
 * @param call the class that the harness starts, and its arguments
 * @param libraries those that its entry lists, or else those that its code uses
 * @param junitJars what the tests need to run and the class path lacks
 * @param jar the one whose manifest names its main class, if that comes first
 */
public record LocalProgram(
    ProgramFiles files,
    List<String> call,
    ProgramUse use,
    List<String> libraries,
    List<Coordinates> junitJars,
    @Nullable ExecutableJar jar) {
  /** The harness's class that runs the test classes named in its arguments. */
  public static final String SUITE = "org.envmatrix.workload.junit.Suite";

  private static final String JUNIT_4_MAIN = "org.junit.runner.JUnitCore";

  /** Finding it reads every test class, so it is kept for a suite. */
  record Start(List<String> call, List<Coordinates> junitJars) {}

  static LocalProgram of(
      UserProgram program,
      ProgramFiles files,
      Function<ProgramUse, List<String>> inference,
      Cache cache)
      throws IOException {
    LocalFiles named = files.hasSources() ? program.sources() : program.classPath();
    try (ClassPath classes = files.classes()) {
      IOSupplier<Start> reading =
          () -> {
            List<String> found = call(program, files, named);
            return new Start(
                found,
                found.get(0).equals(SUITE) ? new JUnitJars(classes, named).missing() : List.of());
          };
      List<?> question =
          List.of("start", program.entryPoint(), files.checksums(), files.ofBindings().globs());
      Start start =
          program.entryPoint() instanceof EntryPoint.Tests
              ? new Memo(cache).get(question, new TypeReference<>() {}, reading)
              : reading.get();
      List<String> call = start.call;
      var uses = new ProgramUses(cache);
      ProgramUse use =
          files.hasSources()
              ? uses.read(classes, files.sources(), call)
              : uses.of(classes, call, files.checksums(), files.ofBindings().globs());
      return new LocalProgram(
          files,
          call,
          use,
          Objects.requireNonNullElseGet(program.options().libraries(), () -> inference.apply(use)),
          start.junitJars,
          firstJar(files).filter(jar -> jar.mainClass().equals(call.get(0))).orElse(null));
    }
  }

  private static Optional<ExecutableJar> firstJar(ProgramFiles files) throws IOException {
    List<Path> entries = files.classes().entries();
    return entries.isEmpty() || Files.isDirectory(entries.get(0))
        ? Optional.empty()
        : Optional.of(ExecutableJar.read(entries.get(0)));
  }

  private static List<String> call(UserProgram program, ProgramFiles files, LocalFiles named)
      throws IOException {
    if (program.entryPoint() instanceof EntryPoint.Tests tests) {
      return suite(files, tests.patterns(), named);
    }
    List<String> args = program.options().args();
    String main = ((EntryPoint.Main) program.entryPoint()).className();
    if (main == null) {
      main = files.hasSources() ? files.sources().get(0).className() : mainOf(files, named);
    }
    // JUnit's exit status alone would not tell why tests failed.
    return main.equals(JUNIT_4_MAIN) && args.stream().noneMatch(arg -> arg.startsWith("-"))
        ? suite(files, args, named)
        : Stream.concat(Stream.of(main), args.stream()).toList();
  }

  private static List<String> suite(ProgramFiles files, List<String> patterns, LocalFiles named) {
    List<String> tests = ProgramUse.testClasses(files.classes(), files.sources(), patterns);
    if (tests.isEmpty()) {
      String matching = patterns.isEmpty() ? "" : " matches " + patterns.get(0) + " and";
      throw named.error("no class" + matching + " has a JUnit test.");
    }
    return Stream.concat(Stream.of(SUITE), tests.stream()).toList();
  }

  private static String mainOf(ProgramFiles files, LocalFiles named) throws IOException {
    Path first = files.classes().entries().get(0);
    return firstJar(files)
        .map(ExecutableJar::mainClass)
        .filter(name -> !name.isEmpty())
        .orElseThrow(
            () -> named.error(named.name(first) + " names no main class. Add 'main: CLASS'."));
  }
}
