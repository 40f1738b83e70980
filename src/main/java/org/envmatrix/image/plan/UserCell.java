package org.envmatrix.image.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.envmatrix.binding.Binding;
import org.envmatrix.cuda.Version;
import org.envmatrix.image.layer.FilesPlan;
import org.envmatrix.image.layer.LayerPlan;
import org.envmatrix.image.local.LocalProgram;
import org.envmatrix.image.local.UserFiles;
import org.envmatrix.image.recipe.LayerRecipe;
import org.envmatrix.image.recipe.RecipePlan;
import org.envmatrix.matrix.Cell;
import org.envmatrix.matrix.EntryPoint;
import org.envmatrix.matrix.UserProgram;
import org.envmatrix.verdict.Untestable;

/** Adds a user's program to a cell. */
public record UserCell(Blueprints blueprints, UserFiles userFiles, Binding binding) {
  /** What the sources compile to. A run adds this layer, and a shell compiles to the second jar. */
  public static final String COMPILED = "/cell/compiled/classes.jar";

  public static final String COMPILED_IN_PLACE = "/tmp/.classes.jar";

  private static final String NVCC = "nvcc";

  private static final String LISTENER_FOLDER = "/cell/test-listener";
  private static final LayerPlan LISTENER =
      new FilesPlan(
          Map.of(
              LISTENER_FOLDER
                  + "/META-INF/services/org.junit.platform.launcher.TestExecutionListener",
              (Program.WORKLOADS + "junit.PlatformTests").getBytes(UTF_8)));

  void addProgram(BlueprintBuilder builder, Cell cell, UserProgram program) throws Untestable {
    LocalProgram local = userFiles.layOut(program, binding);
    UserProgram.Options options = program.options();
    String whyNoNvcc = blueprints.whyUnavailable(NVCC, cell);
    List<String> libraries = new ArrayList<>(local.libraries());
    if (options.libraries() == null) {
      // A program may do without nvcc, so a CUDA that has none is still tried.
      if (local.use().startsNvcc() && whyNoNvcc == null) {
        libraries.add(NVCC);
      }
      libraries.removeIf(library -> blueprints.isWithheld(library, cell));
    }
    blueprints.addLibraries(builder, cell, libraries);
    addLocale(builder, cell);
    if (local.files().hasSources()) {
      addCompiler(builder, cell);
    }
    builder.classPath.addAll(local.files().classPath());
    if (!local.junitJars().isEmpty()) {
      builder.addJars(new JarsPlan("/cell/junit", local.junitJars()), builder.classPath.size());
    } else if (local.use().startsJUnit() && !local.call().get(0).equals(LocalProgram.SUITE)) {
      builder.code.add(LISTENER);
      builder.classPath.add(LISTENER_FOLDER);
    }
    builder.addLocal(local.files().layer());
    if (local.call().get(0).equals(LocalProgram.SUITE)) {
      builder.jvmArgs.add("-ea"); // As Maven and Gradle run tests.
    }
    builder.jvmArgs.addAll(options.jvmArgs());
    builder.env.putAll(options.env());
    builder.main = Program.USER_MAIN;
    builder.args.addAll(local.call());
    builder.limits = options.limits();
    UserCode code =
        UserCode.of(binding, libraries, local.call(), options.jvmArgs(), options.env())
            .withoutNvcc(
                blueprints.base(cell).assembled()
                    ? whyNoNvcc
                    : "The base " + cell.base() + " has none on its PATH.");
    if (program.entryPoint() instanceof EntryPoint.Tests tests) {
      code = code.following(tests.rules());
    }
    builder.user = options.kernels() ? code : code.launchingNoKernel();
  }

  /** The fresh classes come before the user's class path, which may hold an older build of them. */
  private void addCompiler(BlueprintBuilder builder, Cell cell) {
    builder.classPath.addAll(List.of(COMPILED, COMPILED_IN_PLACE));
    if (!new Version(cell.java()).atLeast("9")) {
      LayerRecipe compiler = blueprints.resolve("java-8-compiler", cell);
      builder.code.add(new RecipePlan(compiler));
      builder.classPath.add(compiler.folder() + "/tools.jar");
    }
  }

  private void addLocale(BlueprintBuilder builder, Cell cell) {
    LayerRecipe locale = blueprints.resolve("locale", cell);
    builder.env.put("LC_CTYPE", "C.UTF-8");
    builder.jvmArgs.add("-Dfile.encoding=UTF-8");
    if (!locale.isEmpty() && blueprints.base(cell).assembled()) {
      builder.system.add(new RecipePlan(locale));
      builder.env.put("LOCPATH", locale.folder());
    }
  }
}
