package org.envmatrix.results;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.envmatrix.InputException;
import org.envmatrix.matrix.Cell;
import org.envmatrix.storage.Json;
import org.envmatrix.verdict.CellResult;
import org.envmatrix.verdict.Host;
import org.envmatrix.verdict.Status;

/** Joins results by cell and host. The order in which they are added makes no difference. */
public final class Merge {
  /** An error outdates no verdict, and a copy without its log does not outdate the original. */
  private static final Comparator<CellResult> FRESHNESS =
      Comparator.comparing((CellResult cell) -> cell.verdict().status() != Status.ERROR)
          .thenComparing(cell -> cell.attempt().date())
          .thenComparing(cell -> !cell.log().isEmpty());

  /** Of two results of a cell on one host, the greater stays. */
  private static final Comparator<CellResult> PRECEDENCE =
      FRESHNESS
          .thenComparing(cell -> cell.verdict().status() == Status.FAIL)
          .thenComparing(cell -> !cell.verdict().findings().isEmpty())
          .thenComparing(cell -> !cell.attempt().cached())
          .thenComparing(Json::bytes, Arrays::compare);

  private record Place(Cell cell, Host host) {}

  private record Title(long cells, String name, String file, Set<String> bindings) {}

  private final Map<Place, CellResult> cells = new HashMap<>();
  private final Map<Place, Status> outdated = new HashMap<>();
  private final OriginCheck origins = new OriginCheck();
  private final List<Title> titles = new ArrayList<>();

  /**
   * Adds the results that were read from a file.
   *
   * @throws InputException if they were made from other local files or settings than earlier ones
   */
  public void add(String file, Results results) {
    long distinct = results.cells().stream().map(CellResult::axes).distinct().count();
    Set<String> bindings = new HashSet<>();
    titles.add(new Title(distinct, results.name(), results.file(), bindings));
    for (CellResult cell : results.cells()) {
      origins.add(file, cell);
      bindings.add(cell.axes().binding());
      cells.merge(new Place(cell.axes(), cell.host()), cell, this::keep);
    }
  }

  /** Named after the input with the most cells, unless others have bindings that it lacks. */
  public Results results() {
    Title title =
        titles.stream()
            .min(
                Comparator.comparing((Title t) -> -t.cells)
                    .thenComparing(Title::name)
                    .thenComparing(Title::file))
            .orElseThrow();
    boolean fits =
        titles.stream()
            .allMatch(t -> t.name.equals(title.name) || title.bindings.containsAll(t.bindings));
    String name = fits ? title.name : "CUDA compatibility";
    return new Results(name, title.file, new ArrayList<>(cells.values())).sorted();
  }

  /** Whether the merged results have a verdict for this cell and host that is no older. */
  public boolean supersedes(CellResult other) {
    CellResult kept = cells.get(new Place(other.axes(), other.host()));
    return kept != null && FRESHNESS.compare(kept, other) >= 0;
  }

  /** A sentence for each verdict that gave way to another one from the same kind of host. */
  public List<String> notes() {
    List<String> notes = new ArrayList<>();
    cells.forEach(
        (place, kept) -> {
          Status old = outdated.get(place);
          if (old != null && old != kept.verdict().status()) {
            notes.add(
                "%s: the later result on the same GPU, driver and engine (%s) replaces %s."
                    .formatted(kept.id(), kept.verdict().status().word(), old.word()));
          }
        });
    return notes.stream().sorted().toList();
  }

  private CellResult keep(CellResult a, CellResult b) {
    boolean first = PRECEDENCE.compare(a, b) >= 0;
    Status dropped = (first ? b : a).verdict().status();
    if (a.verdict().status() != b.verdict().status() && dropped != Status.ERROR) {
      outdated.put(new Place(a.axes(), a.host()), dropped);
    }
    return first ? a : b;
  }
}
