package org.envmatrix;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.envmatrix.engine.Launch;
import org.envmatrix.engine.Limits;
import org.envmatrix.image.assembly.Assembler;
import org.envmatrix.image.assembly.Downloads;
import org.envmatrix.image.layer.FilesPlan;
import org.envmatrix.image.layer.LayerPlan;
import org.envmatrix.image.local.UserFiles;
import org.envmatrix.image.oci.Image;
import org.envmatrix.image.plan.Blueprint;
import org.envmatrix.image.plan.Blueprints;
import org.envmatrix.image.plan.Jvm;
import org.envmatrix.image.plan.Program;
import org.envmatrix.image.recipe.Recipes;
import org.envmatrix.packages.Packages;
import org.envmatrix.packages.lock.Lock;
import org.envmatrix.storage.Cache;

/** Real images for tests, from the shipped lock and the user's own cache. */
public final class TestImages {
  private static final String CLASSES = "/cell/test";

  private TestImages() {}

  public static Cache cache() {
    try {
      return Cache.open(Cache.locate(System.getenv()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** glibc, Java 17, the harness, JCuda, and on top a layer of these classes with their nests. */
  public static Image withClasses(Class<?>... programs) {
    var packages = new Packages(cache(), System.getenv(), false);
    try (var assembler =
        new Assembler(cache(), packages, Lock.read(Path.of("matrix.lock")), new Downloads() {})) {
      Map<String, byte[]> files = new HashMap<>();
      for (Class<?> program : programs) {
        for (Class<?> member : program.getNestMembers()) {
          String name = "/" + member.getName().replace('.', '/') + ".class";
          try (var in = member.getResourceAsStream(name)) {
            files.put(CLASSES + name, in.readAllBytes());
          }
        }
      }
      Blueprint probe = probe();
      List<LayerPlan> layers = new ArrayList<>(probe.layers());
      if (!files.isEmpty()) {
        layers.add(new FilesPlan(files));
      }
      return assembler
          .assemble(List.of(new Blueprint(layers, probe.program(), List.of())))
          .get(0)
          .join()
          .image();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Runs a program's main method under the harness, which first prints a line of its own. */
  public static Launch launch(Class<?> main, String... args) {
    Program probe = probe().program();
    List<String> classPath = new ArrayList<>(probe.classPath());
    classPath.add(CLASSES);
    var program =
        new Program(
            new Jvm(probe.jvm().options(), classPath, List.of(), Map.of(), false),
            main.getName(),
            List.of(args));
    return new Launch(program.command(), program.environment(), Limits.DEFAULT, null);
  }

  public static Blueprint probe() {
    try {
      return new Blueprints(
              Recipes.builtIn(), new UserFiles(Map.of(), Recipes.builtIn(), null), Map.of(), null)
          .probe();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
