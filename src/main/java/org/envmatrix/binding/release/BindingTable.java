package org.envmatrix.binding.release;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.envmatrix.cuda.Table;
import org.envmatrix.cuda.Version;

/** The known releases of one binding. Its files are read when they are first needed. */
public abstract sealed class BindingTable permits MeasuredTable, DocumentedTable {
  /** A row of bindings.tsv. */
  record Entry(String name, String title, String kind, String withoutNvidia) {}

  /**
   * A row of defects.tsv, where {@code at} is a version, or of ptx-defects.tsv, where it is a GPU.
   */
  private record Defect(String binding, String at, String why) {}

  private static final class Known {
    static final List<Defect> DEFECTS = rows("defects", Defect.class);
    static final List<Defect> PTX_DEFECTS = rows("ptx-defects", Defect.class);
    static final Map<String, BindingTable> TABLES = new LinkedHashMap<>();

    static {
      for (Entry row : rows("bindings", Entry.class)) {
        TABLES.put(
            row.name,
            row.kind.equals("measured") ? new MeasuredTable(row) : new DocumentedTable(row));
      }
    }
  }

  private final Entry entry;

  BindingTable(Entry entry) {
    this.entry = entry;
  }

  public static Optional<BindingTable> of(String name) {
    return Optional.ofNullable(Known.TABLES.get(name));
  }

  public static List<BindingTable> all() {
    return List.copyOf(Known.TABLES.values());
  }

  /** The name in a sentence, without the cost of reading the recipes. */
  public static String title(String name) {
    return of(name).map(table -> table.entry.title).orElse(name);
  }

  /** Why a release loads nowhere, if that is so. */
  public static Optional<String> defect(Release release) {
    return Known.DEFECTS.stream()
        .filter(row -> row.binding.equals(release.binding()) && row.at.equals(release.version()))
        .map(Defect::why)
        .findFirst();
  }

  /** Why a GPU for which a release has no machine code cannot use its PTX either, if that is so. */
  public static Optional<String> ptxDefect(Release release, String capability) {
    return Known.PTX_DEFECTS.stream()
        .filter(
            row -> row.binding.equals(release.binding()) && new Version(capability).atLeast(row.at))
        .map(Defect::why)
        .findFirst();
  }

  public String name() {
    return entry.name;
  }

  /** Whether its jars were read. These are the bindings that have a recipe. */
  public boolean measured() {
    return this instanceof MeasuredTable;
  }

  /** What to do on a machine with no NVIDIA GPU, as a sentence without its full stop. */
  public String withoutNvidia() {
    return entry.withoutNvidia;
  }

  /** The releases that have natives for this system and part, oldest first. */
  public abstract List<Release> releases(String os, String part);

  /** Those of {@link #releases} that a program could move to from a version, which may be empty. */
  public abstract List<Release> inPlaceOf(String version, String os, String part);

  /**
   * The releases that a version may mean, as people write it: 1.17 for each of its patches, or
   * 1.0.0-M2.1 for that ND4J with any CUDA. One that the table lacks is taken at its name.
   */
  public abstract List<Release> meantBy(String version, String os, String part);

  /** What a build file declares for a release, each as GROUP:ARTIFACT:VERSION[:CLASSIFIER]. */
  public abstract List<String> dependencies(String version, String os, String part);

  /** Whether the table has rows for an optional library, such as cublas. */
  public boolean hasPart(String part) {
    return false;
  }

  /** What its documentation adds for a release, as a sentence. */
  public Optional<String> note(String version) {
    return Optional.empty();
  }

  /** The functions of a release that a CUDA's libraries lack on Linux, where that was measured. */
  public List<String> lackingFunctions(String version, String part, String cuda) {
    return List.of();
  }

  static <T extends Record> List<T> rows(String file, Class<T> type) {
    return Table.read(BindingTable.class, file + ".tsv", type);
  }
}
