package org.envmatrix.image;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.envmatrix.TestImages;
import org.envmatrix.binding.Coordinates;
import org.envmatrix.engine.Launch;
import org.envmatrix.engine.Limits;
import org.envmatrix.engine.Observation;
import org.envmatrix.engine.embedded.EmbeddedEngine;
import org.envmatrix.image.assembly.Assembler;
import org.envmatrix.image.assembly.Downloads;
import org.envmatrix.image.layer.Layer;
import org.envmatrix.image.layer.LayerPlan;
import org.envmatrix.image.oci.Image;
import org.envmatrix.image.plan.Blueprint;
import org.envmatrix.image.plan.Jvm;
import org.envmatrix.image.plan.Program;
import org.envmatrix.image.recipe.LayerRecipe;
import org.envmatrix.image.recipe.Libraries;
import org.envmatrix.image.recipe.PackageFiles;
import org.envmatrix.image.recipe.RecipePlan;
import org.envmatrix.image.recipe.Recipes;
import org.envmatrix.packages.Bubblewrap;
import org.envmatrix.packages.Packages;
import org.envmatrix.packages.lock.Lock;
import org.envmatrix.packages.lock.Request;

/** A real cell with some libraries, in which a class of the tests runs under the harness. */
final class TestCell implements AutoCloseable {
  private static final String JCUDA = "10.2.0";

  private final Class<?> main;
  private final Libraries libraries;
  private final Program probe;
  private final List<String> classPath;
  private final Image image;
  private final EmbeddedEngine engine;

  TestCell(Class<?> main, String cuda, String... names) throws Exception {
    this.main = main;
    Recipes recipes = Recipes.of(Path.of(""));
    libraries = Libraries.of(recipes, List.of(names), List.of(), Map.of("cuda", cuda));
    probe = TestImages.probe().program();
    classPath = new ArrayList<>(probe.classPath());
    classPath.add("/cell/test");
    List<LayerPlan> plans = new ArrayList<>();
    libraries.layers().forEach(layer -> plans.add(new RecipePlan(layer)));
    for (Coordinates jar : recipes.bindings().get("jcuda").dependencies(JCUDA, List.of(names))) {
      if (!jar.artifact().matches("jcuda(-natives)?")) {
        var file =
            new PackageFiles(jar.name(), JCUDA, null, Map.of(), null, List.of("*"), List.of());
        String folder = "/cell/" + jar.artifact();
        plans.add(new RecipePlan(new LayerRecipe(folder, List.of(file), Map.of(), Map.of())));
        classPath.add(folder + "/*");
      }
    }

    var packages = new Packages(TestImages.cache(), System.getenv(), false);
    var blueprint = new Blueprint(plans, probe, List.of());
    Lock lock = Lock.empty(Path.of("unsaved.lock"));
    for (Request request : blueprint.requests()) {
      lock.add(request, packages.resolve(request));
    }
    List<Layer> layers = new ArrayList<>(TestImages.withClasses(main).layers());
    try (var assembler = new Assembler(TestImages.cache(), packages, lock, new Downloads() {})) {
      layers.addAll(assembler.assemble(List.of(blueprint)).get(0).join().image().layers());
    }
    image = new Image(layers);
    engine = EmbeddedEngine.open(Bubblewrap.fetch(packages));
  }

  Observation run(String... args) throws Exception {
    var program =
        new Program(
            new Jvm(
                probe.jvm().options(), classPath, libraries.libraryPath(), libraries.env(), false),
            main.getName(),
            List.of(args));
    return engine.run(
        image, new Launch(program.command(), program.environment(), Limits.DEFAULT, null));
  }

  @Override
  public void close() {
    engine.close();
  }
}
