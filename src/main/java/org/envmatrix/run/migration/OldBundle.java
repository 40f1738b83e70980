package org.envmatrix.run.migration;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.envmatrix.binding.Binding;
import org.envmatrix.binding.Bindings;
import org.envmatrix.image.assembly.Build;
import org.envmatrix.image.layer.Layer;
import org.envmatrix.image.layer.LayerFile;
import org.envmatrix.image.layer.LayerStore;
import org.envmatrix.image.local.ProgramFiles;
import org.envmatrix.image.oci.Image;
import org.envmatrix.image.plan.HarnessFiles;
import org.envmatrix.image.plan.Jvm;
import org.envmatrix.image.plan.Program;
import org.envmatrix.image.plan.UserCell;
import org.envmatrix.image.plan.UserCode;
import org.envmatrix.project.classes.JavaSource;
import org.envmatrix.storage.BuiltIn;
import org.envmatrix.storage.Cache;
import org.jspecify.annotations.Nullable;

/**
 * Brings the cells of a bundle up to date. The judge goes by what today's harness reports, so each
 * cell gets that in place of the one that it was packed with. Safe for threads.
 */
public final class OldBundle {
  /**
   * Release 0.1.0 had JCuda's workloads and the class that runs a user's program in this package.
   */
  private static final String WORKLOADS = "org.envmatrix.workload.";

  private final Cache cache;
  private @Nullable Layer harness;

  public OldBundle(Cache cache) {
    this.cache = cache;
  }

  public Build upgraded(Build build) throws IOException {
    Program program = build.program();
    String main = program.call().main();
    String moved = main.replace(WORKLOADS, WORKLOADS + "jcuda.");
    List<Layer> layers = new ArrayList<>();
    for (Layer layer : build.image().layers()) {
      layers.add(HarnessFiles.FOLDER.equals("/" + layer.folder()) ? harness() : layer);
    }
    if (main.equals(WORKLOADS + "UserMain")) {
      program = usersProgram(program, build.image());
    } else if (!layers.equals(build.image().layers()) && BuiltIn.hasWorkloadClass(moved)) {
      program = program.calling(moved, program.call().args());
    }
    return new Build(new Image(layers), program, build.natives());
  }

  private synchronized Layer harness() throws IOException {
    if (harness == null) {
      harness = new LayerStore(cache).add(root -> HarnessFiles.plan().fill(root, Map.of()));
    }
    return harness;
  }

  /** Release 0.1.0 compiled the sources in every run, and stored nothing about the program. */
  private static Program usersProgram(Program old, Image image) throws IOException {
    List<String> call = new ArrayList<>(old.call().args());
    if (call.get(0).startsWith(ProgramFiles.SOURCES)) {
      call.set(0, new JavaSource(source(image, call.get(0))).className());
    }
    List<String> classPath = new ArrayList<>(old.classPath());
    classPath.addAll(1, List.of(UserCell.COMPILED, UserCell.COMPILED_IN_PLACE));
    List<String> options = new ArrayList<>(old.jvm().options());
    options.remove("-XX:MaxRAM=4g");
    var jvm =
        new Jvm(
            options, classPath, old.jvm().libraryPath(), old.jvm().env(), old.jvm().withoutGpu());
    Map<String, String> own = new HashMap<>(jvm.env());
    own.keySet().removeAll(List.of("LC_CTYPE", "LOCPATH", "PATH"));
    Binding jcuda = Bindings.shipped().get("jcuda");
    UserCode user = UserCode.of(jcuda, jcuda.parts().keySet(), call, options, own);
    return new Program(
        jvm, new Program.Call(Program.USER_MAIN, call), old.limits(), old.local(), user);
  }

  private static Path source(Image image, String path) throws IOException {
    String relative = path.substring(1);
    return image.layers().stream()
        .map(layer -> layer.root().resolve(relative))
        .filter(file -> LayerFile.staysInside(relative) && Files.isRegularFile(file))
        .findFirst()
        .orElseThrow(() -> new IOException("no layer holds " + path));
  }
}
