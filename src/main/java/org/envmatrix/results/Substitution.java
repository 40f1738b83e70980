package org.envmatrix.results;

import java.util.Collection;
import java.util.Set;
import java.util.TreeSet;
import org.envmatrix.InputException;
import org.envmatrix.Nearest;
import org.envmatrix.matrix.Axis;
import org.envmatrix.matrix.Cell;

/**
 * Holds the cells with one value of an axis against the cells with another.
 *
 * @param key the axis as files spell it, so a binding's name for its versions
 */
public record Substitution(String key, String before, String after) {

  /** Reads AXIS:OLD=NEW. */
  public static Substitution parse(String text) {
    if (!text.matches("[^:=]+:[^:=]+=[^:=]+")) {
      throw new InputException("--compare: write AXIS:OLD=NEW, such as cuda:12.6=12.9.");
    }
    String[] parts = text.split("[:=]", -1);
    if (parts[1].strip().equals(parts[2].strip())) {
      throw new InputException("--compare: OLD and NEW are the same value.");
    }
    return new Substitution(parts[0].strip(), parts[1].strip(), parts[2].strip());
  }

  /** Refuses an axis that none of these cells has. */
  public void checkAxis(Collection<Cell> cells) {
    Set<String> keys = new TreeSet<>();
    cells.forEach(cell -> keys.addAll(cell.byKey().keySet()));
    if (!keys.contains(key)) {
      throw new InputException(
          "--compare: no cell has the axis '" + key + "'. " + Nearest.hint(key, keys));
    }
  }

  public boolean isOld(Cell cell) {
    return before.equals(cell.byKey().get(key));
  }

  public boolean isNew(Cell cell) {
    return after.equals(cell.byKey().get(key));
  }

  /** The cell that stands in for one with the old value. */
  Cell successor(Cell cell) {
    return cell.with(Axis.ofKey(key), after);
  }
}
