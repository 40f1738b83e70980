package org.envmatrix.project.starter;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.envmatrix.binary.ClassFile;
import org.envmatrix.binding.Bindings;
import org.envmatrix.binding.Coordinates;
import org.envmatrix.link.JarBindings;
import org.envmatrix.link.JarWalk;
import org.envmatrix.project.CompiledClasses;
import org.envmatrix.project.UsedBinding;

/** Tells which binding some jars are, hold or call, where no POM names one. */
final class BindingsInJars {
  private BindingsInJars() {}

  /**
   * A binding that is only called has no version. It does not count if another of its artifacts is
   * there, which would be one for the CPU.
   *
   * @param own the entries whose calls count
   */
  static List<UsedBinding> of(List<Path> jars, List<Path> own, Bindings bindings)
      throws IOException {
    var held = new JarBindings(bindings);
    for (Path jar : jars) {
      try {
        JarWalk.flat(jar, held::visit);
      } catch (IOException e) {
        throw new IOException(jar.getFileName() + " is not a jar", e);
      }
    }
    List<Coordinates> artifacts = held.artifacts();
    List<UsedBinding> used = UsedBinding.inArtifacts(artifacts, bindings);
    if (!used.isEmpty()) {
      return used;
    }
    List<String> called =
        own.stream()
            .flatMap(entry -> CompiledClasses.in(entry, name -> true).stream())
            .flatMap(ClassFile::usedClasses)
            .distinct()
            .toList();
    return bindings.all().stream()
        .filter(
            binding ->
                artifacts.stream().noneMatch(a -> binding.ownsArtifact(a.group(), a.artifact())))
        .map(binding -> new UsedBinding(binding, UsedBinding.UNKNOWN))
        .filter(unknown -> called.stream().anyMatch(unknown::offers))
        .toList();
  }
}
