package org.envmatrix.doctor.jars;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.envmatrix.binary.Platform;
import org.envmatrix.binding.Binding;
import org.envmatrix.binding.Bindings;
import org.envmatrix.binding.release.BindingTable;
import org.envmatrix.binding.release.NativeName;
import org.envmatrix.binding.release.NativeNeeds;
import org.envmatrix.binding.release.Release;
import org.envmatrix.compat.Environment;
import org.envmatrix.compat.check.Checks;
import org.envmatrix.cuda.CudaLibrary;
import org.envmatrix.doctor.machine.Library;
import org.envmatrix.verdict.Explanation;
import org.envmatrix.verdict.Fact;
import org.envmatrix.verdict.JarFinding;

/** What a program's jars mean on one platform: its binding, and the natives that it will load. */
public final class ProgramNatives {
  /** A framework comes before the binding that it is built on. */
  private static final List<String> BINDINGS = List.of("jcuda", "nd4j", "onnxruntime", "javacpp");

  private final JarContents jars;
  private final Platform target;
  private final List<Library> libraries;
  private final JCudaJarSet jcuda;

  /** Takes the files on the library path, which JCuda tries before its jars. */
  public ProgramNatives(JarContents jars, Platform target, List<Path> installed) {
    this.jars = jars;
    this.target = target;
    libraries = new ArrayList<>(jars.libraries);
    jcuda = new JCudaJarSet(jars, target, installed, libraries);
  }

  /** Adds the binding and its version, and what the natives need if no table has that release. */
  public Environment addTo(Environment machine) {
    Environment env = machine.with(Fact.OS, target.os());
    Optional<String> binding = binding();
    Optional<String> version =
        binding.flatMap(name -> name.equals("jcuda") ? jcuda.version() : version(name));
    env = binding.isPresent() ? env.with(Fact.BINDING, binding.get()) : env;
    env = version.isPresent() ? env.with(Fact.BINDING_VERSION, version.get()) : env;
    List<NativeNeeds> needs =
        roots().stream()
            .filter(root -> !isOptional(root) && usesCuda(root))
            .map(root -> NativeNeeds.of(root.name(), root.binary(), root.code()))
            .toList();
    boolean listed = env.releases().stream().anyMatch(release -> !release.libraries().isEmpty());
    return (listed || needs.isEmpty())
        ? env
        : env.with(Release.of(env.binding(), version.orElse(""), needs, ""));
  }

  public List<Library> packed() {
    return libraries.stream().filter(l -> l.binary().platform().equals(target)).toList();
  }

  /**
   * The natives to follow, those that every program needs first. A fat jar also has natives that
   * have nothing to do with CUDA, often several for one processor, and these are left alone.
   */
  public List<Library> roots() {
    List<Library> cuda =
        packed().stream()
            .filter(l -> NativeName.of(l.name()).isPresent() || usesCuda(l))
            .sorted(
                Comparator.comparing(
                        (Library l) ->
                            !NativeName.of(l.name()).map(NativeName::isCore).orElse(false))
                    .thenComparing(Library::name))
            .toList();
    return cuda.isEmpty() && binding().isEmpty() ? packed() : cuda;
  }

  /** Whether it comes in the same jar as the others unasked, as ONNX Runtime's TensorRT does. */
  public static boolean isOptional(Library library) {
    return NativeName.of(library.name())
        .filter(own -> !own.isCore() && !own.binding().equals("jcuda"))
        .isPresent();
  }

  /** What is wrong with the jars themselves. */
  public List<Explanation> problems(Environment env) {
    List<Explanation> problems = new ArrayList<>();
    jars.damaged.forEach(one -> problems.addAll(Checks.explain(env, one)));
    problems.addAll(jcuda.problems(env));
    boolean noNatives = binding().isPresent() && roots().isEmpty();
    if (!jcuda.isPresent() && (noNatives || (packed().isEmpty() && !libraries.isEmpty()))) {
      List<Platform> others =
          libraries.stream()
              .map(l -> l.binary().platform())
              .filter(p -> !p.equals(target))
              .distinct()
              .toList();
      problems.addAll(
          Checks.explain(
              env,
              new JarFinding.MissingNatives(
                  "",
                  "",
                  target.toString(),
                  others.stream().map(Platform::toString).toList(),
                  false,
                  "")));
    } else if (env.binding().equals("onnxruntime")
        && jars.natives.stream().noneMatch(own -> own.name().endsWith("_cuda"))
        && roots().stream().noneMatch(ProgramNatives::usesCuda)) {
      problems.addAll(
          Checks.explain(
              env,
              new JarFinding.MissingNatives(
                  "", "the CUDA provider", target.toString(), List.of(), false, "")));
    }
    return problems;
  }

  public List<String> notes() {
    return jcuda.isPresent()
        ? List.of()
        : jars.unreadable.values().stream().map(damaged -> damaged.evidence() + ".").toList();
  }

  private Optional<String> binding() {
    return BINDINGS.stream()
        .filter(
            name ->
                name.equals("jcuda")
                    ? jcuda.isPresent()
                    : (jars.natives.stream().anyMatch(own -> own.binding().equals(name))
                        || version(name).isPresent()))
        .findFirst();
  }

  /** By Maven's note in a jar, else by the name of one. */
  private Optional<String> version(String name) {
    if (jars.jarNames.isEmpty()) {
      return Optional.empty();
    }
    Binding binding = Bindings.shipped().get(name);
    return jars.artifacts.stream()
        .flatMap(
            artifact ->
                binding.versionOf(artifact.group(), artifact.name(), artifact.version()).stream())
        .findFirst()
        .or(
            () ->
                BindingTable.of(name).orElseThrow().releases(target.os(), Release.CORE).stream()
                    .map(Release::version)
                    .filter(
                        version -> {
                          String stem =
                              binding.mainArtifact(version).fileName().replace(".jar", "");
                          return jars.jarNames.stream()
                              .anyMatch(
                                  jar ->
                                      jar.equals(stem + ".jar")
                                          || jar.equals(stem + "-" + target + ".jar"));
                        })
                    .findFirst());
  }

  private static boolean usesCuda(Library library) {
    return !library.code().absent()
        || library.binary().needed().stream().anyMatch(name -> CudaLibrary.of(name).isPresent());
  }
}
