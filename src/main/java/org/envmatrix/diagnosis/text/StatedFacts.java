package org.envmatrix.diagnosis.text;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import org.envmatrix.Word;
import org.envmatrix.binding.release.Habit;
import org.envmatrix.compat.Environment;
import org.envmatrix.compat.Trait;
import org.envmatrix.cuda.GpuModel;
import org.envmatrix.cuda.Version;
import org.envmatrix.verdict.Fact;

/** The facts that a report states. */
public final class StatedFacts implements Consumer<String> {
  private static final LineRules RULES =
      LineRules.forReports(LineRules.tables(LineRules.Rule.class, "facts"));
  private static final List<String> WORDS_OF_MODELS =
      List.of("GeForce Quadro Tesla Jetson Nano Xavier Orin Ti Super Ada Xp Black".split(" "));

  private static final String OTHER_MAKERS = "(?i)(amd|radeon|intel|apple).*";

  private final LineRules.Search search = RULES.new Search();

  @Override
  public void accept(String line) {
    search.accept(line);
  }

  /** Adds them to what is known already, which they never replace. */
  public Environment addTo(Environment known) {
    Environment env = known;
    List<LineRules.Hit> hits = search.hits();
    for (LineRules.Hit hit : hits) {
      String[] what = hit.rule().kind().split(":");
      if (what.length == 1 || env.binding().equals(what[1])) {
        env = add(env, what[0], hit, hits);
      }
    }
    if (env.gpu().name().matches(OTHER_MAKERS)) {
      return env.with(Trait.NO_NVIDIA, true);
    }
    return env.has(Fact.GPU) || env.has(Fact.DRIVER) ? env.with(Trait.NO_NVIDIA, false) : env;
  }

  private static Environment add(
      Environment env, String what, LineRules.Hit hit, List<LineRules.Hit> hits) {
    Optional<Trait> trait = Word.find(Trait.class, what);
    if (trait.isPresent()) {
      return env.with(trait.get(), true);
    } else if (what.equals("built-for")) {
      boolean open =
          env.usage().builtFor().isEmpty() && Habit.CUDA_IN_ARTIFACT.holdsFor(env.binding());
      return open ? env.withBuildFor(text(hit)) : env;
    } else if (what.equals("capability")) {
      return env.gpu().statedCapability().isEmpty()
          ? env.with(new Environment.Gpu(env.gpu().name(), text(hit)))
          : env;
    }
    Fact fact = Word.find(Fact.class, what).orElseThrow();
    if (env.has(fact)) {
      return env;
    }
    return env.with(
        fact,
        fact == Fact.GPU
            ? newestGpu(hit, hits)
            : fact == Fact.CUDA ? exactCuda(hit, hits) : value(fact, hit));
  }

  private static String text(LineRules.Hit hit) {
    return hit.rule().value().isEmpty() ? hit.subject() : hit.rule().value();
  }

  private static String value(Fact fact, LineRules.Hit hit) {
    String text = text(hit);
    if (fact == Fact.OS) {
      return text.matches("(?i)win.*|dll|exe")
          ? "windows"
          : text.matches("(?i)mac.*|os ?x|apple|.*lib") ? "macos" : "linux";
    } else if (fact == Fact.DRIVER) {
      // Windows' device manager ends its number with NVIDIA's: 31.0.15.3623 is 536.23.
      return text.replaceFirst("^(\\d)\\.(\\d\\d)(\\d\\d)$", "$1$2.$3");
    } else if (fact == Fact.CUDA) {
      return text.replaceFirst("^(1\\d)-?(\\d)$", "$1.$2");
    }
    return fact == Fact.BINDING_VERSION ? text.replaceFirst("^(?=beta|M)", "1.0.0-") : text;
  }

  /** A title may say CUDA 12 where the text goes on to say 12.3. */
  private static String exactCuda(LineRules.Hit first, List<LineRules.Hit> hits) {
    String said = value(Fact.CUDA, first);
    return hits.stream()
        .filter(hit -> !said.contains(".") && hit.rule().kind().equals(first.rule().kind()))
        .map(hit -> value(Fact.CUDA, hit))
        .filter(version -> version.startsWith(said + "."))
        .findFirst()
        .orElse(said);
  }

  /** Of several, the older ones are mostly those on which it works. */
  private static String newestGpu(LineRules.Hit first, List<LineRules.Hit> hits) {
    return hits.stream()
        .filter(hit -> hit.rule().equals(first.rule()))
        .map(hit -> spelled(hit.subject()))
        .max(
            Comparator.comparing((String gpu) -> GpuModel.capability(gpu).orElse(""), Version.ORDER)
                .thenComparing(String::length))
        .orElseThrow();
  }

  /** As NVIDIA spells it: GeForce GTX 1080 Ti for "geforce gtx1080ti". */
  private static String spelled(String gpu) {
    if (gpu.matches(OTHER_MAKERS)) {
      return gpu;
    }
    String name =
        gpu.toUpperCase(Locale.ROOT)
            .replaceFirst("^(\\d+) ?([GR]TX)$", "$2 $1")
            .replaceFirst("(GTX|RTX|GTS|GT|GEFORCE)-?(?=\\d)", "$1 ")
            .replaceFirst("(?<=\\d)-?(TI|GT)", " $1");
    for (String word : WORDS_OF_MODELS) {
      name = name.replaceFirst("\\b" + word.toUpperCase(Locale.ROOT) + "\\b", word);
    }
    return name;
  }
}
