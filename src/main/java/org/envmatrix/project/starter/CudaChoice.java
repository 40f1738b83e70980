package org.envmatrix.project.starter;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.envmatrix.compat.Advice;
import org.envmatrix.compat.Combination;
import org.envmatrix.compat.Environment;
import org.envmatrix.cuda.Version;
import org.envmatrix.project.UsedBinding;
import org.envmatrix.verdict.Fact;

/**
 * The CUDA releases to try a binding on.
 *
 * @param releases oldest first
 * @param suited those among them that should suit it; empty if nothing is known of its version
 */
record CudaChoice(List<String> releases, List<String> suited) {
  /**
   * All that should suit, and the nearest on each side that should not.
   *
   * @param all the releases that can be installed, oldest first
   */
  static CudaChoice of(List<UsedBinding> bindings, List<String> all) {
    List<String> advised = bindings.stream().flatMap(CudaChoice::advised).toList();
    List<String> suited = all.stream().filter(advised::contains).toList();
    if (suited.isEmpty()) {
      boolean tooOld = advised.stream().anyMatch(name -> !new Version(name).atLeast(all.get(0)));
      return new CudaChoice(tooOld ? all.subList(0, 1) : lastOfRecentSeries(all), suited);
    }
    int from = Math.max(0, all.indexOf(suited.get(0)) - 1);
    int to = Math.min(all.size(), all.indexOf(suited.get(suited.size() - 1)) + 2);
    return new CudaChoice(all.subList(from, to), suited);
  }

  /** Such as "12.0 to 12.9", and empty if none is known to suit. */
  String suitedSpan() {
    return suited.size() > 1 ? suited.get(0) + " to " + mostLikely() : String.join("", suited);
  }

  List<String> unsuited() {
    return releases.stream().filter(name -> !suited.contains(name)).toList();
  }

  boolean hasLargeDownloads() {
    return !new Version(releases.get(0)).atLeast("12");
  }

  String mostLikely() {
    List<String> best = suited.isEmpty() ? releases : suited;
    return best.get(best.size() - 1);
  }

  private static Stream<String> advised(UsedBinding used) {
    Environment known =
        Environment.UNKNOWN
            .with(Fact.BINDING, used.binding().name())
            .with(Fact.BINDING_VERSION, used.versionOrExample());
    return Advice.of(known).works().stream().map(Combination::cuda);
  }

  private static List<String> lastOfRecentSeries(List<String> all) {
    List<String> last = new ArrayList<>();
    for (String name : all) {
      last.removeIf(earlier -> name.startsWith(earlier.substring(0, earlier.indexOf('.') + 1)));
      last.add(name);
    }
    return last.subList(Math.max(0, last.size() - 3), last.size());
  }
}
