package org.envmatrix.diagnosis.reply;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.envmatrix.binary.DeviceCode;
import org.envmatrix.binding.release.BindingTable;
import org.envmatrix.binding.release.Release;
import org.envmatrix.compat.Advice;
import org.envmatrix.compat.Combination;
import org.envmatrix.compat.Environment;
import org.envmatrix.diagnosis.text.PastedText;
import org.envmatrix.verdict.Unmet;

/** Advice for a terminal: a line for each release and run of CUDAs, and each caveat once. */
public final class AdviceText {
  private AdviceText() {}

  public static String write(Environment env, Advice advice) {
    List<String> parts = new ArrayList<>();
    if (env.releases().size() == 1) {
      parts.add(needs(env.releases().get(0)));
    }
    if (advice.works().isEmpty()) {
      parts.add(
          advice.obstacles().stream()
              .map(o -> "  " + o.evidence() + " (" + o.cause().word() + ")")
              .collect(joining("\n", "This cannot work:\n", "")));
      advice.obstacles().stream().findFirst().ifPresent(first -> parts.add(first.remedy()));
      advice.obstacles().stream()
          .limit(1)
          .filter(first -> !first.dependencies().isEmpty())
          .forEach(first -> parts.add(Markup.TERMINAL.dependencies(first.dependencies())));
    } else {
      parts.add(table(advice.works()));
      if (env.releases().isEmpty()) {
        newest(advice.works()).ifPresent(parts::add);
      }
    }
    return String.join("\n\n", parts) + "\n";
  }

  /** A fleet's table fills several screens, so the short answer ends it, where the eye lands. */
  private static Optional<String> newest(List<Combination> works) {
    Map<String, String> lines = new LinkedHashMap<>();
    for (Combination one : works) {
      if (one.caveat() == null) {
        lines.put(one.binding(), "\n  " + name(one) + " on CUDA " + one.cuda());
      }
    }
    return lines.isEmpty()
        ? Optional.empty()
        : Optional.of("The newest with no caveat:" + String.join("", lines.values()));
  }

  private static String name(Combination one) {
    return (BindingTable.title(one.binding()) + " " + one.version()).strip()
        + (one.cudnn() == null ? "" : ", cuDNN " + one.cudnn());
  }

  private static String needs(Release release) {
    DeviceCode code = release.code();
    return Stream.of(
            line("Libraries", libraries(release)),
            line("glibc", release.glibc()),
            line("Java", release.java()),
            line("Machine code for", String.join(", ", code.machineCode())),
            line("PTX for", String.join(", ", code.ptx())))
        .collect(joining("", "What " + release + " needs on " + release.os() + ":", ""));
  }

  private static String libraries(Release release) {
    Release.Toolkits toolkits = release.toolkits();
    return release.libraries().isEmpty() && !toolkits.builtFor().isEmpty()
        ? (toolkits.own() ? "brings " : "") + "those of CUDA " + toolkits.builtFor()
        : String.join(", ", release.libraries());
  }

  private static String line(String label, String value) {
    return value.isEmpty() ? "" : "\n  %-17s %s".formatted(label, PastedText.plain(value));
  }

  private static String table(List<Combination> works) {
    List<String> caveats = new ArrayList<>();
    Map<String, Map<String, List<String>>> releases = new LinkedHashMap<>();
    for (Combination one : works) {
      String notes = "";
      // The same caveat for many releases and toolkits is one note.
      String general = one.caveat(Unmet::inGeneral);
      if (general != null) {
        if (!caveats.contains(general)) {
          caveats.add(general);
        }
        notes = " [" + (caveats.indexOf(general) + 1) + "]";
      }
      releases
          .computeIfAbsent(name(one), unused -> new LinkedHashMap<>())
          .computeIfAbsent(notes, unused -> new ArrayList<>())
          .add(one.cuda() + (one.basis() == Combination.Basis.RAN ? "*" : ""));
    }
    int width = releases.keySet().stream().mapToInt(String::length).max().orElse(0);
    var text = new StringBuilder("These work, with any CUDA that is named beside them:");
    releases.forEach(
        (name, toolkits) ->
            text.append("\n  " + name + " ".repeat(width + 2 - name.length()))
                .append(
                    toolkits.entrySet().stream()
                        .map(group -> String.join(" ", group.getValue()) + group.getKey())
                        .collect(joining("; "))));
    text.append(
        "\n\n* passed on a GPU in a published run. The rest follows from what each release needs.");
    for (int i = 0; i < caveats.size(); i++) {
      text.append("\n[").append(i + 1).append("] ").append(caveats.get(i));
    }
    return text.toString();
  }
}
