package org.envmatrix.report.table;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.envmatrix.Groups;
import org.envmatrix.binding.Bindings;
import org.envmatrix.report.text.PlainText;
import org.envmatrix.verdict.CellResult;

/** Says which releases the user's programs were built with, and where a cell has replaced one. */
public final class OwnReleases {
  private static final int MOST_WORKLOADS = 4;

  private OwnReleases() {}

  /** A sentence for each set of workloads of which the same is true. */
  static List<String> of(List<CellResult> results) {
    List<CellResult> known = results.stream().filter(result -> !titles(result).isEmpty()).toList();
    Map<String, List<CellResult>> byWorkload = Groups.of(known, result -> result.axes().workload());
    List<String> lines = new ArrayList<>();
    Groups.of(
            List.copyOf(byWorkload.keySet()),
            workload -> words(byWorkload.getOrDefault(workload, List.of())))
        .forEach(
            (words, workloads) ->
                lines.add(
                    PlainText.line(
                        PlainText.list(workloads, MOST_WORKLOADS)
                            + (workloads.size() == 1 ? " is" : " are")
                            + words)));
    return lines;
  }

  /** Such as "JCuda 12.6.0". */
  public static String title(String name, String version) {
    return (Bindings.title(name) + " " + version).strip();
  }

  /** A jar with no version is most often the program's own. */
  private static List<String> titles(CellResult result) {
    return result.origin().builtWith().entrySet().stream()
        .filter(release -> !release.getValue().isEmpty())
        .map(release -> title(release.getKey(), release.getValue()))
        .toList();
  }

  private static String words(List<CellResult> ofOneWorkload) {
    Set<String> releases = new TreeSet<>();
    ofOneWorkload.forEach(result -> releases.addAll(titles(result)));
    List<String> replaced =
        ofOneWorkload.stream()
            .filter(CellResult::replacesOwnRelease)
            .map(result -> result.axes().binding())
            .distinct()
            .map(Bindings::title)
            .toList();
    String built = " built with " + PlainText.list(List.copyOf(releases)) + ".";
    if (replaced.isEmpty()) {
      return built;
    }
    return built
        + (ofOneWorkload.stream().allMatch(CellResult::replacesOwnRelease)
                ? " No cell ran that: each has another %s in its place."
                : " Some cells have another %s in its place.")
            .formatted(PlainText.list(replaced));
  }
}
