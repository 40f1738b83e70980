package org.envmatrix.run.source;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.envmatrix.Word;
import org.envmatrix.binding.Binding;
import org.envmatrix.binding.Bindings;
import org.envmatrix.binding.WorkloadRecipe;
import org.envmatrix.image.local.UserFiles;
import org.envmatrix.image.plan.Fault;
import org.envmatrix.image.recipe.Libraries;
import org.envmatrix.image.recipe.Recipes;
import org.envmatrix.matrix.Axis;
import org.envmatrix.matrix.Cell;
import org.envmatrix.matrix.Expectation;
import org.envmatrix.matrix.MatrixFile;
import org.envmatrix.matrix.UserProgram;
import org.envmatrix.matrix.Vocabulary;
import org.envmatrix.packages.Packages;
import org.envmatrix.packages.lock.Lock;
import org.envmatrix.project.ProjectBuilds;
import org.envmatrix.project.ProjectWorkloads;
import org.envmatrix.storage.Cache;
import org.envmatrix.verdict.Cause;
import org.envmatrix.verdict.Status;
import org.jspecify.annotations.Nullable;

/** A matrix file and the recipes that give its words their meaning. */
public record MatrixDefinition(MatrixFile file, Recipes recipes) {
  /** Needs no network: {@code all} has to be listed in the lock, and a project be resolved. */
  public static MatrixDefinition read(Path path) throws IOException {
    return read(path, offlineBuilds());
  }

  /** Asks no package source: {@code all} has to be listed in the lock. */
  public static MatrixDefinition read(Path path, ProjectBuilds builds) throws IOException {
    return read(path, recipesBeside(path), builds, axis -> locked(path, axis));
  }

  /** Looks {@code all} up if the lock does not list it. */
  public static MatrixDefinition read(Path path, Pinning pinning) throws IOException {
    Recipes recipes = recipesBeside(path);
    Packages packages = pinning.packages();
    var builds = new ProjectBuilds(packages.cache().root(), packages.env(), packages.offline());
    return read(path, recipes, builds, new ReleaseLists(recipes, pinning)::of);
  }

  private static MatrixDefinition read(
      Path path, Recipes recipes, ProjectBuilds builds, Function<String, List<String>> releases)
      throws IOException {
    var finder = new ProjectWorkloads(builds, recipes.bindings());
    try {
      return new MatrixDefinition(
          MatrixFile.read(path, vocabulary(recipes, releases, builds.cache()), finder), recipes);
    } catch (UncheckedIOException e) {
      throw Objects.requireNonNull(e.getCause());
    }
  }

  /**
   * A matrix that is built in code. No file is read or written at the path, which only says where
   * the recipes, the lock and relative paths are.
   *
   * @param workloads the user's own, in maps and lists with the keys of the section of that name
   */
  public static MatrixDefinition of(Path path, List<Cell> cells, Map<String, ?> workloads)
      throws IOException {
    Recipes recipes = recipesBeside(path);
    return new MatrixDefinition(
        MatrixFile.of(
            path,
            cells,
            workloads,
            vocabulary(recipes, axis -> locked(path, axis), Cache.locate(System.getenv())),
            new ProjectWorkloads(offlineBuilds(), recipes.bindings())),
        recipes);
  }

  public static Vocabulary vocabulary(
      Recipes recipes, Function<String, List<String>> releases, Path cache) {
    // Only the cudnn axis needs a look at the user's files, and so at the cache.
    Map<Path, UserFiles> opened = new HashMap<>();
    Supplier<UserFiles> files =
        () ->
            opened.computeIfAbsent(
                cache,
                folder -> new UserFiles(Map.of(), recipes, Uncheck.get(() -> Cache.open(folder))));
    return new Vocabulary(
        Map.of(
            Axis.WORKLOAD, recipes.workloadNames(),
            Axis.BASE, List.copyOf(recipes.bases().keySet()),
            Axis.FAULT, Word.all(Fault.class)),
        recipes.bindings().all().stream().map(Binding::axis).toList(),
        Stream.concat(
                Stream.of(Expectation.WORKS),
                Stream.of(Status.values()).filter(s -> s != Status.ERROR).map(Status::word))
            .toList(),
        Word.all(Cause.class),
        recipes.libraryNames(),
        releases,
        (cell, program) -> usesCudnn(recipes.bindings(), cell, program, files));
  }

  private static boolean usesCudnn(
      Bindings bindings, Cell cell, @Nullable UserProgram program, Supplier<UserFiles> files) {
    if (program != null) {
      return files.get().usesCudnn(program, cell.isAsBuilt() ? null : bindings.get(cell.binding()));
    }
    Binding binding = bindings.get(cell.binding());
    WorkloadRecipe workload = Objects.requireNonNull(binding.workloads().get(cell.workload()));
    return binding.withNeeded(workload.libraries()).contains(Libraries.CUDNN);
  }

  private static ProjectBuilds offlineBuilds() {
    return new ProjectBuilds(Cache.locate(System.getenv()), System.getenv(), true);
  }

  private static Recipes recipesBeside(Path matrixFile) throws IOException {
    return Recipes.of(Objects.requireNonNullElse(matrixFile.getParent(), Path.of("")));
  }

  private static List<String> locked(Path matrixFile, String axis) {
    try {
      Lock lock = Lock.read(Lock.beside(matrixFile));
      return lock.findReleases(axis).orElseThrow(() -> ReleaseLists.unlisted(lock, axis));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
