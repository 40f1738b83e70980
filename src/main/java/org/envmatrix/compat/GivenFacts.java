package org.envmatrix.compat;

import java.util.List;
import java.util.Locale;
import org.envmatrix.InputException;
import org.envmatrix.Nearest;
import org.envmatrix.binding.release.BindingTable;
import org.envmatrix.binding.release.Release;
import org.envmatrix.cuda.CudaRelease;
import org.envmatrix.cuda.GpuModel;
import org.envmatrix.cuda.Version;
import org.envmatrix.verdict.Fact;
import org.jspecify.annotations.Nullable;

/**
 * Checks the facts that a user types. A slip would otherwise pass for a fact that suits nothing.
 */
public final class GivenFacts {
  private GivenFacts() {}

  /** Leaves the environment as it is for a value of null. */
  public static Environment add(Environment env, Fact fact, @Nullable String typed) {
    if (typed == null) {
      return env;
    }
    String value =
        fact == Fact.GPU
            ? typed.strip()
            : typed.strip().toLowerCase(Locale.ROOT).replaceFirst("^[rv](?=\\d)", "");
    String wanted =
        switch (fact) {
          case OS -> value.matches("linux|windows") ? "" : "linux or windows";
          case GPU ->
              GpuModel.capability(value).isPresent()
                  ? ""
                  : "a known model such as T4, or a compute capability such as 7.5";
          case CUDA ->
              value.matches("\\d+(\\.\\d+){0,3}") && !CudaRelease.standingFor(value).isEmpty()
                  ? ""
                  : "a release from %s to %s"
                      .formatted(CudaRelease.known().get(0).name(), CudaRelease.newest().name());
          case DRIVER ->
              value.matches("\\d{3}(\\.\\d+){0,2}")
                  ? ""
                  : "the driver's own version, such as 535 or 535.104.05";
          case GLIBC -> value.matches("2\\.\\d+") ? "" : "a version such as 2.28";
          default -> value.matches("\\d{1,2}([._+]\\d+){0,4}") ? "" : "a version";
        };
    if (!wanted.isEmpty()) {
      throw new InputException("--%s %s: give %s.".formatted(fact.key(), typed, wanted));
    }
    Environment given = env.with(fact, value);
    return fact == Fact.GPU ? given.with(Trait.NO_NVIDIA, false) : given;
  }

  /** Takes NAME or NAME:VERSION. */
  public static Environment addBinding(Environment env, String typed) {
    String[] parts = typed.strip().split(":", 2);
    String name = parts[0].toLowerCase(Locale.ROOT);
    List<String> names =
        BindingTable.all().stream()
            .filter(t -> !t.releases(env.os(), Release.CORE).isEmpty())
            .map(BindingTable::name)
            .toList();
    if (!names.contains(name)) {
      throw new InputException(
          "No releases of '%s' are known for %s. %s"
              .formatted(name, env.os(), Nearest.hint(name, names)));
    }
    Environment named = env.with(Fact.BINDING, name);
    if (parts.length == 1) {
      return named;
    }
    BindingTable table = named.table().orElseThrow();
    List<Release> listed = table.releases(env.os(), Release.CORE);
    Environment exact = named.with(Fact.BINDING_VERSION, parts[1]);
    if (parts[1].isEmpty()
        || exact.releases().isEmpty()
        || (table.measured() && !listed.containsAll(exact.releases()))) {
      List<String> near =
          new Version(parts[1]).neighbours(listed.stream().map(Release::version).toList());
      throw new InputException(
          "%s %s is not a known release. The nearest: %s. For a build of your own, use --jar."
              .formatted(BindingTable.title(name), parts[1], String.join(" and ", near)));
    }
    return exact;
  }
}
