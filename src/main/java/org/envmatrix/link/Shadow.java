package org.envmatrix.link;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.envmatrix.binding.release.NativeName;
import org.envmatrix.verdict.JarFinding;

/**
 * A jar with no native for CUDA that comes before one with such natives, and hides one of them or
 * of its binding's. The CPU's and the GPU's builds of a framework often use the same paths.
 *
 * @param file the name of a native that is hidden
 */
public record Shadow(String jar, String hidden, String file) {
  /** Takes the natives for one platform, in the order of the class path. */
  public static Optional<Shadow> among(List<PackedNative> natives) {
    Set<String> forCuda =
        natives.stream()
            .filter(PackedNative::usesCuda)
            .map(PackedNative::jar)
            .collect(Collectors.toSet());
    Map<String, PackedNative> winners = new HashMap<>();
    for (PackedNative one : natives) {
      PackedNative first = winners.computeIfAbsent(one.path(), path -> one);
      if (first.checksum() != one.checksum()
          && first.library() != null
          && (one.usesCuda() || NativeName.of(one.name()).isPresent())
          && !forCuda.contains(first.jar())
          && forCuda.contains(one.jar())) {
        return Optional.of(new Shadow(first.jar(), one.jar(), one.name()));
      }
    }
    return Optional.empty();
  }

  /** Takes what a build says of the first jar, as far as that is known. */
  public JarFinding.ShadowedJar finding(String dependency, String via, String exclusion) {
    return new JarFinding.ShadowedJar(List.of(jar, hidden), file, dependency, via, exclusion);
  }
}
