package org.envmatrix.binding.release;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.envmatrix.binary.DeviceCode;
import org.envmatrix.cuda.Version;

/** The releases of a framework whose jars were not read, as its makers describe them. */
final class DocumentedTable extends BindingTable {
  /** A row of documented.tsv, which describes the columns. */
  private record Range(
      String binding,
      String first,
      String last,
      String cuda,
      String cudnn,
      String java,
      String libraries,
      List<String> systems,
      String api,
      String artifact,
      String note) {
    static final List<Range> ALL = rows("documented", Range.class);

    Release release(String version, String os) {
      Release.Toolkits toolkits =
          libraries.equals("own")
              ? Release.Toolkits.own(cuda)
              : Release.builtFor(binding, version, os, cuda).toolkits();
      return new Release(
          binding, version, os, List.of(), toolkits, cudnn, "", "", java, DeviceCode.NONE);
    }
  }

  DocumentedTable(Entry row) {
    super(row);
  }

  @Override
  public List<Release> releases(String os, String part) {
    return inPlaceOf("", os, part);
  }

  /** The last release of each range stands for it. */
  @Override
  public List<Release> inPlaceOf(String version, String os, String part) {
    String api = rangeOf(version).map(Range::api).orElse("");
    return ranges()
        .filter(range -> range.systems.contains(os) && range.api.equals(api))
        .map(range -> range.release(range.last, os))
        .toList();
  }

  @Override
  public List<Release> meantBy(String version, String os, String part) {
    return rangeOf(version).filter(range -> range.systems.contains(os)).stream()
        .map(range -> range.release(version, os))
        .toList();
  }

  @Override
  public List<String> dependencies(String version, String os, String part) {
    return rangeOf(version).stream()
        .map(range -> range.artifact.replace("{version}", version))
        .toList();
  }

  @Override
  public Optional<String> note(String version) {
    return rangeOf(version)
        .map(range -> range.note.replace("{flavor}", "cu" + range.cuda.replace(".", "")))
        .filter(note -> !note.isEmpty());
  }

  /** A range also has the later patches of its last release, unless another range starts there. */
  private Optional<Range> rangeOf(String version) {
    var asked = new Version(version);
    return ranges()
        .filter(
            range -> asked.atLeast(range.first) && new Version(range.last).atLeast(asked.release()))
        .reduce((earlier, later) -> later);
  }

  private Stream<Range> ranges() {
    return Range.ALL.stream().filter(range -> range.binding.equals(name()));
  }
}
