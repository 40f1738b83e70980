package org.envmatrix.compat;

import java.util.ArrayList;
import java.util.List;
import org.envmatrix.binding.release.BindingTable;
import org.envmatrix.binding.release.Release;
import org.envmatrix.verdict.Cause;
import org.envmatrix.verdict.Confidence;

/**
 * What can run in an environment.
 *
 * @param works in the order of the tables, oldest first
 * @param obstacles why the known facts cannot work together; empty if anything works
 */
public record Advice(List<Combination> works, List<Problem> obstacles) {
  /** Without a binding, it speaks of all whose jars were measured. */
  public static Advice of(Environment env) {
    if (env.lacksNvidia()) {
      return blocked(
          Cause.NO_DEVICE,
          Confidence.PROVEN,
          "This machine has no GPU that CUDA can use.",
          Remedies.withoutNvidia(env));
    } else if (env.installation() != null && !env.has(Fact.DRIVER)) {
      return blocked(
          Cause.DRIVER_MISSING,
          Confidence.LIKELY,
          "No running driver of NVIDIA's was found on this machine.",
          Remedy.step(
              "Run envmatrix doctor, or name a driver with --driver to see what it would run."));
    }
    List<Release> releases =
        env.has(Fact.BINDING) || env.program() != null
            ? candidates(env)
            : BindingTable.all().stream()
                .filter(BindingTable::measured)
                .flatMap(table -> table.releases(env.os(), env.part()).stream())
                .toList();
    List<Combination> works = new ArrayList<>();
    for (Setup setup : Setup.all(releases, env.toolkits()).filter(Setup::namesMatch).toList()) {
      List<Conflict> conflicts = setup.conflicts(env);
      if (conflicts.stream().noneMatch(Conflict::stops)) {
        works.add(Combination.of(setup, conflicts, env));
      }
    }
    if (!works.isEmpty()) {
      return new Advice(works, List.of());
    }
    // The needs of a framework are its makers' word.
    Confidence confidence =
        env.table().map(BindingTable::measured).orElse(true)
            ? Confidence.PROVEN
            : Confidence.LIKELY;
    Remedy remedy = Remedies.orGiveUp(env);
    return new Advice(
        works,
        conflicts(env, releases).stream()
            .filter(Conflict::stops)
            .map(c -> new Problem(c.cause(), confidence, c.sentence(), remedy))
            .toList());
  }

  /**
   * What the known facts hold against the program, caveats included. Where they leave a choice of
   * release or CUDA, it is the one with the least against it.
   */
  public static List<Conflict> conflicts(Environment env) {
    List<Release> own = env.releases();
    return conflicts(env, own.isEmpty() ? List.of(anyProgram(env)) : own);
  }

  private static Advice blocked(
      Cause cause, Confidence confidence, String evidence, Remedy remedy) {
    return new Advice(List.of(), List.of(new Problem(cause, confidence, evidence, remedy)));
  }

  static Release anyProgram(Environment env) {
    return Release.importing("", "", env.os(), List.of());
  }

  private static List<Release> candidates(Environment env) {
    return env.has(Fact.BINDING_VERSION) || env.program() != null
        ? env.releases()
        : env.table().map(table -> table.releases(env.os(), env.part())).orElse(List.of());
  }

  private static List<Conflict> conflicts(Environment env, List<Release> releases) {
    return Setup.all(releases, env.toolkits())
        .filter(
            setup ->
                env.has(Fact.CUDA)
                    || setup.namesMatch()
                    || setup.release().toolkits().named().isEmpty())
        .map(setup -> setup.conflicts(env))
        .reduce((best, next) -> weight(next) <= weight(best) ? next : best)
        .orElse(List.of());
  }

  private static int weight(List<Conflict> conflicts) {
    return conflicts.stream()
        .mapToInt(c -> !c.stops() ? 1 : c.fact() == Fact.CUDA ? 100 : 10)
        .sum();
  }
}
