package org.envmatrix.image.plan;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.envmatrix.binding.Binding;
import org.envmatrix.binding.Globs;
import org.envmatrix.matrix.SuiteRules;
import org.envmatrix.project.classes.ClassPath;
import org.envmatrix.project.classes.ProgramUse;
import org.envmatrix.storage.Json;
import org.envmatrix.storage.Sha256;
import org.jspecify.annotations.Nullable;

/**
 * What it takes to watch and judge a user's program. A bundle holds it, since it has no recipes.
 *
 * @param variables the names that the workload's {@code env} sets
 * @param settings a digest of its main class, arguments, options and environment
 * @param withoutKernels whether the workload says {@code kernels: false}
 * @param switches the binding's static methods to call with true first, as CLASS#METHOD
 * @param whyNoNvcc null if listing nvcc among the libraries would bring it into the cell
 * @param use null until the program has been compiled and read, just before it runs
 * @param suite null unless a project's build has rules for its tests
 */
public record UserCode(
    List<String> variables,
    String settings,
    boolean withoutKernels,
    List<String> switches,
    BindingNames binding,
    Dependencies dependencies,
    @Nullable String whyNoNvcc,
    @Nullable ProgramUse use,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable SuiteRules suite) {

  /**
   * @param entries patterns of the paths in the binding's jars, in any release
   * @param leftOut the libraries that the cell lacks, by how the names of their classes begin
   */
  public record BindingNames(List<String> entries, Map<String, String> leftOut) {
    public BindingNames {
      entries = List.copyOf(entries);
      leftOut = Map.copyOf(leftOut);
    }
  }

  /**
   * @param builtWith the versions of the program's own bindings and of its other jars with natives
   *     for CUDA
   * @param asBuilt null where the cell replaces a binding
   */
  public record Dependencies(Map<String, String> builtWith, @Nullable AsBuilt asBuilt) {
    public Dependencies {
      builtWith = Map.copyOf(builtWith);
    }
  }

  /** A bundle may be damaged, so no part is taken on trust. */
  public UserCode {
    variables = List.copyOf(variables);
    switches = List.copyOf(switches);
    Objects.requireNonNull(settings);
    Objects.requireNonNull(binding);
    dependencies = Objects.requireNonNullElse(dependencies, new Dependencies(Map.of(), null));
  }

  public static UserCode of(
      Binding binding,
      Collection<String> libraries,
      List<String> call,
      List<String> jvmArgs,
      Map<String, String> env) {
    Map<String, String> leftOut = new LinkedHashMap<>();
    binding.parts().forEach((name, part) -> part.classes().forEach(c -> leftOut.put(c, name)));
    leftOut.values().removeAll(binding.withNeeded(libraries));
    return new UserCode(
        env.keySet().stream().sorted().toList(),
        digest(call, jvmArgs, env),
        false,
        binding.switches(libraries),
        new BindingNames(binding.own().entries().globs(), leftOut),
        new Dependencies(Map.of(), null),
        null,
        null,
        null);
  }

  /** Nothing is switched on in a program that runs as it is. */
  static UserCode asBuilt(
      List<String> entries, List<String> call, List<String> jvmArgs, Map<String, String> env) {
    return new UserCode(
        env.keySet().stream().sorted().toList(),
        digest(call, jvmArgs, env),
        false,
        List.of(),
        new BindingNames(entries, Map.of()),
        new Dependencies(Map.of(), null),
        null,
        null,
        null);
  }

  public Optional<AsBuilt> asBuilt() {
    return Optional.ofNullable(dependencies.asBuilt);
  }

  UserCode with(Dependencies others) {
    return new UserCode(
        variables, settings, withoutKernels, switches, binding, others, whyNoNvcc, use, suite);
  }

  private static String digest(Object... settings) {
    return Sha256.of(Json.bytes(List.of(settings))).substring(0, 16);
  }

  /** The same program with {@code kernels: false}, which counts as other settings. */
  public UserCode launchingNoKernel() {
    return new UserCode(
        variables,
        digest(settings, "kernels: false"),
        true,
        switches,
        binding,
        dependencies,
        whyNoNvcc,
        use,
        suite);
  }

  /** Fresh JVMs count as other settings. */
  public UserCode following(SuiteRules rules) {
    String all = rules.classesPerJvm() == 0 ? settings : digest(settings, rules.classesPerJvm());
    return rules.equals(SuiteRules.NONE)
        ? this
        : new UserCode(
            variables, all, withoutKernels, switches, binding, dependencies, whyNoNvcc, use, rules);
  }

  public SuiteRules rules() {
    return suite == null ? SuiteRules.NONE : suite;
  }

  UserCode withoutNvcc(@Nullable String why) {
    return new UserCode(
        variables, settings, withoutKernels, switches, binding, dependencies, why, use, suite);
  }

  /** A switch loads its class's natives, so only the classes that may be used keep theirs. */
  UserCode using(ProgramUse found) {
    List<String> needed =
        switches.stream()
            .filter(name -> found.incomplete() || found.outside().contains(name.split("#")[0]))
            .toList();
    return new UserCode(
        variables,
        settings,
        withoutKernels,
        needed,
        binding,
        dependencies,
        whyNoNvcc,
        found,
        suite);
  }

  List<String> properties() {
    // A class that is on no class path cannot be loaded, and frameworks name thousands.
    var ofBindings = new Globs(binding.entries);
    List<String> uses =
        use == null
            ? List.of()
            : use.outside().stream()
                .filter(name -> asBuilt().isEmpty() || ofBindings.test(ClassPath.pathOf(name)))
                .toList();
    return List.of(
        "-Denvmatrix.switches=" + String.join(",", switches),
        "-Denvmatrix.uses=" + String.join(",", uses));
  }

  /** The variables that make the loader write the log that the harness reads. */
  Map<String, String> logVariables() {
    return use == null
        ? Map.of()
        : Map.of("LD_DEBUG", "files,bindings", "LD_DEBUG_OUTPUT", LogFolder.PATH + "/loader");
  }
}
