package org.envmatrix.doctor.jars;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.envmatrix.IoFailures;
import org.envmatrix.binary.Binary;
import org.envmatrix.binary.Platform;
import org.envmatrix.binding.release.NativeName;
import org.envmatrix.compat.Environment;
import org.envmatrix.compat.check.Checks;
import org.envmatrix.doctor.machine.Library;
import org.envmatrix.doctor.machine.Machine;
import org.envmatrix.verdict.Explanation;
import org.envmatrix.verdict.Fact;
import org.envmatrix.verdict.Finding;
import org.envmatrix.verdict.JarFinding;
import org.envmatrix.verdict.LoadFinding;

/** Whether JCuda's many jars make one whole: classes and natives, all of one version. */
final class JCudaJarSet {
  private static final Pattern OF_CLASSES =
      Pattern.compile("jcu(da|blas|rand|fft|sparse|solver|dnn)");

  private final JarContents jars;
  private final Platform target;

  /** Each as its artifact, a space and its version. */
  private final Set<String> classes = new LinkedHashSet<>();

  private final List<NativeName> everywhere;
  private final List<NativeName> here = new ArrayList<>();
  private final List<Finding> damaged = new ArrayList<>();

  /** A native on the library path takes the place of the packed one among the libraries. */
  JCudaJarSet(JarContents jars, Platform target, List<Path> installed, List<Library> libraries) {
    this.jars = jars;
    this.target = target;
    jars.artifacts.stream()
        .filter(a -> a.group().equals("org.jcuda") && OF_CLASSES.matcher(a.name()).matches())
        .forEach(a -> classes.add(a.name() + " " + a.version()));
    everywhere = jars.natives.stream().filter(own -> own.binding().equals("jcuda")).toList();
    everywhere.stream().filter(this::isForTarget).forEach(here::add);
    for (Path file : classes.isEmpty() ? List.<Path>of() : installed) {
      String name = Machine.name(file);
      Optional<NativeName> own =
          NativeName.of(name)
              .filter(n -> isForTarget(n) && classes.contains(artifact(n) + " " + n.version()));
      if (own.isPresent()) {
        here.add(own.get());
        try {
          var library = new Library(name, file, Binary.read(file));
          libraries.removeIf(packed -> packed.name().equals(name));
          libraries.add(library);
        } catch (IOException e) {
          damaged.add(
              new LoadFinding.DamagedLibrary(file.toString(), IoFailures.describe(e), List.of()));
        }
      }
    }
    jars.unreadable.forEach(
        (file, reason) ->
            NativeName.of(file).filter(this::isForTarget).ifPresent(own -> damaged.add(reason)));
    for (Library library : libraries) {
      Platform actual = library.binary().platform();
      if (NativeName.of(library.name()).filter(this::isForTarget).isPresent()
          && !actual.equals(target)) {
        damaged.add(
            new LoadFinding.OtherPlatform(
                library.toString(),
                actual.toString(),
                target.toString(),
                actual.bits() != target.bits(),
                List.of(),
                ""));
      }
    }
  }

  boolean isPresent() {
    return !classes.isEmpty() || !everywhere.isEmpty();
  }

  /** That of the classes which come first, else that of the natives. */
  Optional<String> version() {
    return Stream.of(
            classes.stream().filter(part -> part.startsWith("jcuda ")).map(JCudaJarSet::versionIn),
            parts().stream().map(JCudaJarSet::versionIn),
            everywhere.stream().map(NativeName::version))
        .flatMap(versions -> versions)
        .filter(version -> !version.isEmpty())
        .findFirst();
  }

  List<Explanation> problems(Environment env) {
    List<Finding> found = new ArrayList<>(damaged);
    if (parts().stream().map(JCudaJarSet::versionIn).distinct().count() > 1) {
      found.add(new JarFinding.MixedJars(List.copyOf(parts())));
    } else if (jars.copies.size() > 1) {
      found.add(new JarFinding.ShadowedJar(List.copyOf(jars.copies.values())));
    }
    List<Explanation> problems = new ArrayList<>();
    found.forEach(one -> problems.addAll(Checks.explain(env, one)));
    Set<String> wanted = new LinkedHashSet<>(classes);
    everywhere.forEach(own -> wanted.add(artifact(own) + " " + own.version()));
    for (String part : wanted) {
      String artifact = part.substring(0, part.indexOf(' '));
      if (here.stream().noneMatch(own -> artifact(own).equals(artifact))) {
        List<String> others =
            everywhere.stream()
                .filter(own -> artifact(own).equals(artifact))
                .map(NativeName::platform)
                .distinct()
                .toList();
        String stem =
            artifact.equals("jcuda") ? "JCudaDriver" : "JCu" + artifact.substring("jcu".length());
        String asked = stem + "-" + versionIn(part) + "-" + target;
        Environment own =
            versionIn(part).isEmpty() ? env : env.with(Fact.BINDING_VERSION, versionIn(part));
        problems.addAll(
            Checks.explain(
                own,
                new JarFinding.MissingNatives(asked, part, target.toString(), others, false, "")));
      }
    }
    return problems;
  }

  /** The classes and natives that will meet in one JVM. */
  private Set<String> parts() {
    Set<String> parts = new LinkedHashSet<>(classes);
    here.stream()
        .filter(own -> !own.version().isEmpty())
        .forEach(own -> parts.add(artifact(own) + "-natives " + own.version()));
    return parts;
  }

  private boolean isForTarget(NativeName name) {
    return JarContents.platform(name).equals(Optional.of(target));
  }

  private static String artifact(NativeName name) {
    return name.name().matches("JCuda.*|JNv.*") ? "jcuda" : "j" + name.part();
  }

  private static String versionIn(String part) {
    return part.substring(part.indexOf(' ') + 1);
  }
}
