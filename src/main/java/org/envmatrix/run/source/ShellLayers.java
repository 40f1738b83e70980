package org.envmatrix.run.source;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.envmatrix.image.assembly.Assembler;
import org.envmatrix.image.layer.Layer;
import org.envmatrix.image.layer.LayerPlan;
import org.envmatrix.image.oci.Image;
import org.envmatrix.image.plan.Blueprint;
import org.envmatrix.image.plan.Blueprints;
import org.envmatrix.image.recipe.LayerRecipe;
import org.envmatrix.image.recipe.RecipePlan;
import org.envmatrix.image.recipe.Recipes;
import org.envmatrix.packages.Packages;
import org.envmatrix.packages.lock.Lock;
import org.envmatrix.packages.lock.Request;
import org.envmatrix.packages.source.NoSuchPackage;
import org.envmatrix.run.ErrorVerdicts;
import org.envmatrix.run.Events;
import org.envmatrix.storage.Cache;
import org.envmatrix.storage.CacheFolder;

/**
 * The layers that put a shell into an assembled cell. They are no part of any verdict, so their
 * pins are kept in the cache and not in the user's lock.
 */
public record ShellLayers(Packages packages, Events events) {
  public static final String BIN = "/cell/shell/bin";

  public static final String WORKBENCH_BIN = "/cell/workbench/bin";

  /** The cell with the programs for chasing a failure. A base image brings its own shell. */
  public Image withWorkbench(Image cell, String java) throws IOException, InterruptedException {
    LayerRecipe recipe = Recipes.builtIn().layer("workbench").resolve(Map.of("java", java));
    LayerPlan workbench = new WithScripts(new RecipePlan(recipe));
    List<Layer> layers = onTopOf(cell.layers(), workbench).layers();
    if (cell.base() == null) {
      return new Image(layers);
    }
    Stream<Layer> last = layers.stream().skip(layers.size() - 1L);
    return new Image(Stream.concat(cell.layers().stream(), last).toList(), cell.base());
  }

  /** The layers, and above them those of the shell and the further ones that they still lack. */
  public Image onTopOf(List<Layer> layers, LayerPlan... further)
      throws IOException, InterruptedException {
    Blueprint tools = Blueprints.shell(List.of(further));
    Cache cache = packages.cache();
    Lock lock = Lock.read(cache.folder(CacheFolder.TOOLS).resolve("shell.lock"));
    for (Request request : tools.requests()) {
      if (lock.find(request).isEmpty()) {
        try {
          lock.add(request, packages.resolve(request));
        } catch (NoSuchPackage e) {
          throw new IOException(e.getMessage(), e);
        }
      }
    }
    lock.save();
    Set<String> taken = new HashSet<>();
    layers.forEach(layer -> taken.add(layer.folder()));
    try (var assembler = new Assembler(cache, packages, lock, events)) {
      Stream<Layer> lacking =
          ErrorVerdicts.await(assembler.assemble(List.of(tools)).get(0)).image().layers().stream()
              .filter(layer -> !taken.contains(layer.folder()));
      return new Image(Stream.concat(layers.stream(), lacking).toList());
    }
  }

  /** A layer whose files of text can be executed. */
  private record WithScripts(RecipePlan plan) implements LayerPlan {
    @Override
    public List<Request> requests() {
      return plan.requests();
    }

    @Override
    public Object identity() {
      return plan.identity();
    }

    @Override
    public void fill(Path root, Map<Request, Path> unpacked) throws IOException {
      plan.fill(root, unpacked);
      for (String script : plan.recipe().text().keySet()) {
        Files.setPosixFilePermissions(
            Path.of(root + plan.recipe().folder(), script),
            PosixFilePermissions.fromString("rwxr-xr-x"));
      }
    }
  }
}
