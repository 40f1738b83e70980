package org.envmatrix.results;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.envmatrix.matrix.Cell;
import org.envmatrix.verdict.CellResult;
import org.envmatrix.verdict.Status;
import org.jspecify.annotations.Nullable;

/** New results held against a baseline: the release gate. */
public record Comparison(
    Results baseline,
    Results results,
    @Nullable Substitution substitution,
    List<CellChange> changes,
    List<ChangedRelease> releases,
    Conclusion conclusion) {

  /** The first that applies. Only {@code NO_REGRESSION} opens the gate. */
  public enum Conclusion {
    REGRESSION,
    LOST_GPU,
    NOTHING_COMPARED,
    INCOMPLETE,
    UNTRIED_RELEASE,
    NO_REGRESSION
  }

  /**
   * With a substitution, the cells with its new value are held against those with its old value.
   * Other cells are compared where both sides have them, but cannot open the gate by themselves.
   */
  public static Comparison of(
      Results baseline, Results results, @Nullable Substitution substitution) {
    Map<Cell, List<CellResult>> before = earlier(baseline, substitution);
    if (baseline.equals(results)) {
      before.keySet().removeIf(cell -> !inFocus(cell, substitution)); // held against themselves
    }
    Map<Cell, List<CellResult>> after = Results.byCell(results.sorted().cells());
    List<ChangedRelease> releases = ChangedRelease.between(baseline, results);
    var renamed = new RenamedWorkloads(before, after.keySet());
    List<CellChange> changes = new ArrayList<>();
    boolean lostGpu = false;
    for (Map.Entry<Cell, List<CellResult>> cell : after.entrySet()) {
      List<CellResult> old = before.getOrDefault(cell.getKey(), List.of());
      lostGpu |=
          onGpu(Results.tested(old)) && !onGpu(cell.getValue()) && anyTested(cell.getValue());
      for (CellResult now : cell.getValue()) {
        Stream<CellChange> ofOtherReleases =
            releases.stream()
                .flatMap(release -> release.predecessorsOf(now.axes()))
                .filter(before::containsKey)
                .map(
                    predecessor -> CellChange.of(before.getOrDefault(predecessor, List.of()), now));
        // A part of a suite may well be one that does not use CUDA.
        boolean mayBeRenamed =
            old.isEmpty()
                && (now.verdict().status() != Status.SKIPPED || now.attempt().tests() == null);
        CellChange change =
            Stream.concat(ofOtherReleases, mayBeRenamed ? renamed.changesOf(now) : Stream.empty())
                .filter(moved -> moved.type() == CellChange.Type.REGRESSION || old.isEmpty())
                .min(Comparator.comparing(CellChange::type))
                .orElseGet(() -> CellChange.of(old, now));
        if (change.before() != null
            || (inFocus(cell.getKey(), substitution) && now.verdict().status() != Status.SKIPPED)) {
          changes.add(change);
        }
      }
    }
    before.forEach(
        (cell, old) -> {
          if (!after.containsKey(cell) && inFocus(cell, substitution) && anyTested(old)) {
            changes.add(new CellChange(CellChange.Type.LOST, Results.tested(old).get(0), null));
          }
        });
    Conclusion conclusion = conclude(changes, lostGpu, substitution);
    boolean untried =
        conclusion == Conclusion.NO_REGRESSION
            && !releases.stream().allMatch(release -> release.isTestedIn(changes));
    return new Comparison(
        baseline,
        results,
        substitution,
        changes,
        releases,
        untried ? Conclusion.UNTRIED_RELEASE : conclusion);
  }

  public List<CellChange> changes(CellChange.Type type) {
    return changes.stream().filter(change -> change.type() == type).toList();
  }

  private static Conclusion conclude(
      List<CellChange> changes, boolean lostGpu, @Nullable Substitution substitution) {
    if (changes.stream().anyMatch(change -> change.type() == CellChange.Type.REGRESSION)) {
      return Conclusion.REGRESSION;
    } else if (lostGpu) {
      return Conclusion.LOST_GPU;
    } else if (changes.stream()
        .noneMatch(change -> change.compared() && inFocus(change.subject().axes(), substitution))) {
      return Conclusion.NOTHING_COMPARED;
    }
    return changes.stream().anyMatch(change -> change.type() == CellChange.Type.UNTESTED)
        ? Conclusion.INCOMPLETE
        : Conclusion.NO_REGRESSION;
  }

  /** The baseline's verdicts and suites, by the cell that is to be held against them. */
  private static Map<Cell, List<CellResult>> earlier(
      Results baseline, @Nullable Substitution substitution) {
    Map<Cell, List<CellResult>> own =
        Results.byCell(
            baseline.sorted().cells().stream()
                .filter(c -> c.verdict().status().tested() || c.attempt().tests() != null)
                .toList());
    if (substitution == null) {
      return own;
    }
    Map<Cell, List<CellResult>> earlier = new LinkedHashMap<>(own);
    earlier.keySet().removeIf(cell -> inFocus(cell, substitution));
    own.forEach(
        (cell, results) -> {
          if (substitution.isOld(cell)) {
            earlier.put(substitution.successor(cell), results);
          }
        });
    return earlier;
  }

  private static boolean inFocus(Cell cell, @Nullable Substitution substitution) {
    return substitution == null || substitution.isNew(cell);
  }

  private static boolean onGpu(List<CellResult> results) {
    return results.stream().anyMatch(result -> result.host().hasGpu());
  }

  private static boolean anyTested(List<CellResult> results) {
    return !Results.tested(results).isEmpty();
  }
}
