package org.envmatrix.image.local;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.io.function.IOSupplier;
import org.envmatrix.InputException;
import org.envmatrix.IoFailures;
import org.envmatrix.binding.Binding;
import org.envmatrix.image.recipe.Libraries;
import org.envmatrix.image.recipe.Recipes;
import org.envmatrix.matrix.EntryPoint;
import org.envmatrix.matrix.UserProgram;
import org.envmatrix.project.classes.ProgramUse;
import org.envmatrix.project.shipped.Shipment;
import org.envmatrix.storage.Cache;
import org.envmatrix.verdict.Untestable;
import org.envmatrix.verdict.Verdict;
import org.jspecify.annotations.Nullable;

/** The user's programs and jars. Each is read once for a binding, when a cell first needs it. */
public final class UserFiles {

  private record Releases(Map<String, String> versions) {}

  private final Map<String, UserProgram> programs;
  private final Recipes recipes;
  private final Cache cache;
  private final Map<Object, Object> outcomes = new HashMap<>();

  public UserFiles(Map<String, UserProgram> programs, Recipes recipes, Cache cache) {
    this.programs = programs;
    this.recipes = recipes;
    this.cache = cache;
  }

  public Cache cache() {
    return cache;
  }

  public Optional<UserProgram> program(String workload) {
    return Optional.ofNullable(programs.get(workload));
  }

  /** For cells that put a release of this binding in the place of the program's. */
  public LocalProgram layOut(UserProgram program, Binding binding) throws Untestable {
    return read(
        program, filesOf(program, binding), use -> use.libraries(binding, recipes.libraryNames()));
  }

  public ShippedProgram asBuilt(UserProgram program) throws Untestable {
    ProgramFiles files = filesOf(program, null);
    LocalProgram local =
        read(program, files, use -> files.shipment().librariesFor(use, recipes.libraryNames()));
    return once(
        "files",
        List.of(program, "as built"),
        ShippedProgram.class,
        () -> ShippedProgram.of(program, local));
  }

  /** Those that a program is built with. The binding on the cell's axis, if any, is looked into. */
  public Map<String, String> releases(Shipment shipment, String axis) throws Untestable {
    Optional<Binding> binding = recipes.bindings().find(axis);
    return binding.isEmpty()
        ? shipment.releases()
        : once(
                "files",
                List.of(shipment, axis),
                Releases.class,
                () -> new Releases(shipment.releasesChecking(binding.get())))
            .versions;
  }

  /** The programs that a pattern in {@code main} stands for share their files, and so a layer. */
  private ProgramFiles filesOf(UserProgram program, @Nullable Binding binding) throws Untestable {
    if (program.entryPoint() instanceof EntryPoint.Skipped skipped) {
      throw new Untestable(new Verdict.Skipped(skipped.reason()));
    }
    return once(
        "files",
        List.of(
            program.sources(),
            program.classPath(),
            program.files(),
            binding == null ? "" : binding.name()),
        ProgramFiles.class,
        () -> new ProgramFiles(program, binding, recipes.bindings(), cache));
  }

  private LocalProgram read(
      UserProgram program, ProgramFiles files, Function<ProgramUse, List<String>> inference)
      throws Untestable {
    return once(
        "files",
        List.of(program, files),
        LocalProgram.class,
        () -> LocalProgram.of(program, files, inference, cache));
  }

  /**
   * For a question about the matrix. A program that cannot be read may use it, and fails later.
   *
   * @param binding null for cells that run it as it is
   */
  public boolean usesCudnn(UserProgram program, @Nullable Binding binding) {
    try {
      if (binding != null) {
        return binding.withNeeded(layOut(program, binding).libraries()).contains(Libraries.CUDNN);
      }
      ShippedProgram shipped = asBuilt(program);
      return Libraries.names(recipes, shipped.libraries(), shipped.files())
          .contains(Libraries.CUDNN);
    } catch (Untestable e) {
      return true;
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
          "Build the "
              + what
              + ", or correct their build or their paths, which start at the matrix file.";
      return new Untestable(new Verdict.Errored(trouble, remedy));
    }
  }
}
