package org.envmatrix.matrix;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.envmatrix.Groups;
import org.envmatrix.InputException;

/**
 * One of several parts of a matrix. The split depends on the cells alone, and not on their order.
 *
 * @param index from 1
 */
public record Shard(int index, int count) {

  private static final Pattern FORM = Pattern.compile("([0-9]{1,6})/([0-9]{1,6})");

  /** After the toolkit, a workload's libraries and Java are the largest layers. */
  private static final Comparator<Cell> BY_LAYERS =
      Comparator.comparing(Cell::workload).thenComparing(Cell::java).thenComparing(Cell::id);

  private record Load(int cells, int shard) {}

  public static Shard parse(String text) {
    Matcher parts = FORM.matcher(text);
    if (parts.matches()) {
      var shard = new Shard(Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2)));
      if (shard.index >= 1 && shard.index <= shard.count) {
        return shard;
      }
    }
    throw new InputException("--shard " + text + ": write I/N, with I from 1 to N, such as 2/4.");
  }

  /** Each piece goes, largest first, to the shard that has the fewest cells so far. */
  public Matrix of(Matrix matrix) {
    if (count == 1) {
      return matrix;
    } else if (count > matrix.cells().size()) {
      throw new InputException(
          "--shard %d/%d: there are only %d cells to share out."
              .formatted(index, count, matrix.cells().size()));
    }
    var loads = new PriorityQueue<>(Comparator.comparing(Load::cells).thenComparing(Load::shard));
    for (int shard = 1; shard <= count; shard++) {
      loads.add(new Load(0, shard));
    }
    Set<Cell> mine = new HashSet<>();
    for (List<Cell> piece : pieces(matrix.cells())) {
      Load lightest = loads.remove();
      loads.add(new Load(lightest.cells + piece.size(), lightest.shard));
      if (lightest.shard == index) {
        mine.addAll(piece);
      }
    }
    return matrix.keep(mine::contains);
  }

  /** The cells of one CUDA stay together, unless they are more than one shard's share. */
  private List<List<Cell>> pieces(List<Cell> cells) {
    List<List<Cell>> pieces = new ArrayList<>();
    for (List<Cell> group : new TreeMap<>(Groups.of(cells, Cell::cuda)).values()) {
      group.sort(BY_LAYERS);
      long size = group.size();
      long parts = Math.min(size, (size * count + cells.size() - 1) / cells.size());
      for (long part = 0; part < parts; part++) {
        pieces.add(group.subList((int) (size * part / parts), (int) (size * (part + 1) / parts)));
      }
    }
    pieces.sort(Comparator.comparing(piece -> -piece.size()));
    return pieces;
  }
}
