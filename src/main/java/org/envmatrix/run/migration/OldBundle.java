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
import org.envmatrix.image.plan.Jvm;
import org.envmatrix.image.plan.Program;
import org.envmatrix.image.plan.UserCell;
import org.envmatrix.image.plan.UserCode;
import org.envmatrix.project.classes.JavaSource;
import org.envmatrix.storage.BuiltIn;
import org.envmatrix.storage.Cache;

/**
 * A user's program in a bundle of release 0.1.0. The harness in such a bundle starts the driver for
 * the program, so what it reports proves nothing. The cell gets today's harness in its place.
 */
public final class OldBundle {
  private static final String USER_MAIN = "org.envmatrix.workload.UserMain";

  private OldBundle() {}

  /** Any other build stays as it is. */
  public static Build upgraded(Build build, Cache cache) throws IOException {
    Program old = build.program();
    if (!old.call().main().equals(USER_MAIN)) {
      return build;
    }

    List<String> call = new ArrayList<>(old.call().args());
    if (call.get(0).startsWith(ProgramFiles.SOURCES)) {
      call.set(0, new JavaSource(source(build.image(), call.get(0))).className());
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
    return new Build(
        withTodaysHarness(build.image(), classPath.get(0), cache),
        new Program(
            jvm, new Program.Call(Program.USER_MAIN, call), old.limits(), old.local(), user));
  }

  private static Path source(Image image, String path) throws IOException {
    String relative = path.substring(1);
    return image.layers().stream()
        .map(layer -> layer.root().resolve(relative))
        .filter(file -> LayerFile.staysInside(relative) && Files.isRegularFile(file))
        .findFirst()
        .orElseThrow(() -> new IOException("no layer holds " + path));
  }

  private static Image withTodaysHarness(Image image, String jar, Cache cache) throws IOException {
    Layer harness =
        new LayerStore(cache)
            .add(
                root ->
                    Files.write(LayerStore.place(root, jar.substring(1)), BuiltIn.workloadsJar()));
    return new Image(
        image.layers().stream()
            .map(layer -> layer.folder().equals(harness.folder()) ? harness : layer)
            .toList());
  }
}
