package org.envmatrix.compat;

import java.util.List;
import java.util.Optional;
import org.envmatrix.binding.release.BindingTable;
import org.envmatrix.binding.release.Habit;
import org.envmatrix.binding.release.Release;
import org.envmatrix.cuda.Table;
import org.envmatrix.cuda.Version;

/** Jars that bring CUDA's libraries, for the bindings whose makers publish such. */
public final class Redistributables {
  /** A row of redistributables.tsv, which describes the columns. */
  private record Row(String binding, String from, String parts, String artifact) {}

  private static final List<Row> ROWS =
      Table.read(Redistributables.class, "redistributables.tsv", Row.class);

  private Redistributables() {}

  /** The artifacts that bring the CUDA of the program's release, as GROUP:ARTIFACT:VERSION. */
  public static List<String> of(Environment env) {
    return env.releases().stream()
        .reduce((earlier, later) -> later)
        .flatMap(
            own -> Habit.REDISTRIBUTED_BY.of(own.binding()).flatMap(maker -> release(maker, own)))
        .map(release -> artifacts(release, env.part()))
        .orElse(List.of());
  }

  /** The maker's release that a program uses, or that is for the same CUDA as its own. */
  private static Optional<Release> release(String maker, Release own) {
    return BindingTable.of(maker).orElseThrow().releases(own.os(), Release.CORE).stream()
        .filter(
            release ->
                own.binding().equals(maker)
                    ? release.version().equals(own.version())
                    : release.toolkits().builtFor().equals(own.toolkits().builtFor()))
        .reduce((earlier, later) -> later);
  }

  private static List<String> artifacts(Release release, String part) {
    var number = new Version(release.version().replaceFirst(".*-", ""));
    return ROWS.stream()
        .filter(
            row ->
                row.binding.equals(release.binding())
                    && number.atLeast(row.from)
                    && part.matches(row.parts))
        .map(row -> row.artifact + ":" + release.version())
        .toList();
  }
}
