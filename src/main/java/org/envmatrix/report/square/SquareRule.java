package org.envmatrix.report.square;

import static org.envmatrix.report.square.SquareKind.DISAGREE;
import static org.envmatrix.report.square.SquareKind.ERROR;
import static org.envmatrix.report.square.SquareKind.FAIL;
import static org.envmatrix.report.square.SquareKind.LOADS;
import static org.envmatrix.report.square.SquareKind.LOADS_PARTLY;
import static org.envmatrix.report.square.SquareKind.NEEDS_DRIVER;
import static org.envmatrix.report.square.SquareKind.PARTLY;
import static org.envmatrix.report.square.SquareKind.PASS;
import static org.envmatrix.report.square.SquareKind.PROGRAM_FAILS;
import static org.envmatrix.report.square.SquareKind.SKIPPED;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;

/**
 * Decides a square in two steps: the hosts of each cell, and then the cells. Each step depends only
 * on which grades occur, so the page carries this rule as a table and has no copy of it.
 */
public enum SquareRule {
  /** A verdict from a GPU outranks {@code loads}, and any verdict outranks none. */
  HOSTS {
    @Override
    public Ruling apply(Set<Grade> grades) {
      Set<Grade> deciding =
          highest(grades, g -> g.kind() == ERROR ? 0 : g.kind() == SKIPPED ? 1 : 2);
      if (deciding.stream().anyMatch(grade -> grade.onGpu() && grade.kind() != LOADS)) {
        deciding.removeIf(grade -> grade.kind() == LOADS);
      }
      return ruling(deciding, DISAGREE, false);
    }
  },

  /** A cell without a verdict, or one that works with no toolkit, counts only if no other does. */
  CELLS {
    @Override
    public Ruling apply(Set<Grade> grades) {
      Set<Grade> deciding =
          highest(
              grades, g -> g.kind() == SKIPPED ? 0 : g.kind() == ERROR ? 1 : g.noToolkit() ? 2 : 3);
      Set<SquareKind> kinds = kinds(deciding);
      boolean unconfirmed = kinds(grades).contains(ERROR) || kinds.containsAll(Set.of(PASS, LOADS));
      return ruling(deciding, kinds.contains(PASS) ? PARTLY : LOADS_PARTLY, unconfirmed);
    }
  };

  /** Where nothing is split, the first of these that occurs. More data never erases a pass. */
  private static final List<SquareKind> PRECEDENCE =
      List.of(DISAGREE, PASS, LOADS, FAIL, NEEDS_DRIVER, PROGRAM_FAILS, ERROR, SKIPPED);

  /** The grade of the whole, and those of its parts that had a say. */
  public record Ruling(Grade grade, Set<Grade> deciding) {}

  /** Takes at least one grade. */
  public abstract Ruling apply(Set<Grade> grades);

  private static Ruling ruling(Set<Grade> deciding, SquareKind split, boolean unconfirmed) {
    Set<SquareKind> kinds = kinds(deciding);
    SquareKind kind = PRECEDENCE.stream().filter(kinds::contains).findFirst().orElseThrow();
    if (kind.works() && kinds.stream().anyMatch(SquareKind::fails)) {
      kind = split;
    }
    boolean noToolkit = deciding.stream().allMatch(Grade::noToolkit);
    return new Ruling(new Grade(kind, false, noToolkit, unconfirmed && kind.works()), deciding);
  }

  private static Set<Grade> highest(Set<Grade> grades, ToIntFunction<Grade> rank) {
    int best = grades.stream().mapToInt(rank).max().orElseThrow();
    Set<Grade> highest = new HashSet<>(grades);
    highest.removeIf(grade -> rank.applyAsInt(grade) < best);
    return highest;
  }

  private static Set<SquareKind> kinds(Set<Grade> grades) {
    return grades.stream().map(Grade::kind).collect(Collectors.toSet());
  }
}
