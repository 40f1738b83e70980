package org.envmatrix.image.local;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.function.IOSupplier;
import org.envmatrix.InputException;
import org.envmatrix.IoFailures;
import org.envmatrix.binding.Binding;
import org.envmatrix.matrix.EntryPoint;
import org.envmatrix.matrix.UserProgram;
import org.envmatrix.verdict.Untestable;
import org.envmatrix.verdict.Verdict;

/** The user's programs and jars. Each is read once for a binding, when a cell first needs it. */
public final class UserFiles {

  private final Map<String, UserProgram> programs;
  private final List<String> knownLibraries;
  private final Map<Object, Object> outcomes = new HashMap<>();

  public UserFiles(Map<String, UserProgram> programs, List<String> knownLibraries) {
    this.programs = programs;
    this.knownLibraries = knownLibraries;
  }

  public Optional<UserProgram> program(String workload) {
    return Optional.ofNullable(programs.get(workload));
  }

  /** The programs that a pattern in {@code main} stands for share their files, and so a layer. */
  public LocalProgram layOut(UserProgram program, Binding binding) throws Untestable {
    if (program.entryPoint() instanceof EntryPoint.Skipped skipped) {
      throw new Untestable(new Verdict.Skipped(skipped.reason()));
    }
    ProgramFiles files =
        once(
            "files",
            List.of(program.sources(), program.classPath(), program.files(), binding.name()),
            ProgramFiles.class,
            () -> new ProgramFiles(program, binding.own().entries()));
    return once(
        "files",
        List.of(program, files),
        LocalProgram.class,
        () -> LocalProgram.of(program, files, use -> use.libraries(binding, knownLibraries)));
  }

  /** For a question about the matrix. A program that cannot be read has none, and fails later. */
  public List<String> libraries(UserProgram program, Binding binding) {
    try {
      return layOut(program, binding).libraries();
    } catch (Untestable e) {
      return program.options().libraries() == null ? List.of() : program.options().libraries();
    }
  }

  /**
   * A missing or damaged file makes its own cells errors, and the others go on.
   *
   * @param what the remedy's word for the files
   */
  public synchronized <T> T once(String what, Object key, Class<T> type, IOSupplier<T> reader)
      throws Untestable {
    Object outcome = outcomes.computeIfAbsent(key, unused -> attempt(what, reader));
    if (outcome instanceof Untestable untestable) {
      throw untestable;
    }
    return type.cast(outcome);
  }

  private static Object attempt(String what, IOSupplier<?> reader) {
    try {
      return reader.get();
    } catch (InputException | IOException | UncheckedIOException e) {
      String trouble = e instanceof InputException ? "" + e.getMessage() : IoFailures.describe(e);
      String remedy =
          "Build the " + what + ", or correct their paths, which start at the matrix file.";
      return new Untestable(new Verdict.Errored(trouble, remedy));
    }
  }
}
