package org.envmatrix.report.format;

import java.util.List;
import java.util.Map;
import org.envmatrix.report.square.Square;
import org.envmatrix.report.square.SquareKind;
import org.envmatrix.report.table.Pair;
import org.envmatrix.report.table.Tables;
import org.envmatrix.report.text.PlainText;
import org.envmatrix.report.text.Template;
import org.envmatrix.verdict.Status;

/** A badge for a README: how many pairs of a binding's version and a CUDA work. */
public final class Badge {
  private static final int LONGEST_NAME = 40;
  private static final int PADDING = 7;

  record Half(String words, int x, int width, int textX, int textWidth) {}

  private Badge() {}

  public static String render(Tables tables) {
    List<Square> pairs =
        tables.grids().stream().flatMap(grid -> grid.pairs().stream()).map(Pair::square).toList();
    long passes = count(pairs, SquareKind.PASS);
    long loads = count(pairs, SquareKind.LOADS);
    long partly = pairs.stream().filter(Badge::passesInPart).count();
    long own = pairs.stream().filter(Square::onlyProgramFails).count();
    String name = PlainText.shorten(tables.name(), LONGEST_NAME);
    String program = own == 0 ? "" : "; the program fails by itself on " + own;
    String of = " of " + PlainText.count(pairs.size(), "pair");
    if (passes > 0) {
      String more = partly == 0 ? "" : ", " + partly + " more in part";
      return draw(
          name, passes + of + (passes == 1 ? " works" : " work") + more + program, "#1a7f45");
    } else if (partly > 0) {
      return draw(
          name, partly + of + (partly == 1 ? " works" : " work") + " in part" + program, "#8a6100");
    } else if (loads > 0) {
      return draw(
          name, loads + of + (loads == 1 ? " loads" : " load") + ", no GPU" + program, "#1f62b8");
    } else if (!pairs.isEmpty() && count(pairs, SquareKind.FAIL) == pairs.size()) {
      return draw(name, "no pair works", "#b3362f");
    } else if (own > 0 && own == pairs.size()) {
      return draw(name, "the program fails by itself", "#8a1c5c");
    }
    return draw(name, "no pair confirmed" + program, "#6b7280");
  }

  private static boolean passesInPart(Square pair) {
    return pair.kind().isSplit()
        && pair.results().stream().anyMatch(each -> each.verdict().status() == Status.PASS);
  }

  private static long count(List<Square> pairs, SquareKind kind) {
    return pairs.stream().filter(pair -> pair.kind() == kind && !pair.grade().noToolkit()).count();
  }

  private static String draw(String name, String message, String colour) {
    Half left = half(name, 0);
    Half right = half(message, left.width);
    int width = left.width + right.width;
    return Template.fill(
        "format/badge.svg",
        Map.of("name", left, "message", right, "width", width, "colour", colour));
  }

  private static Half half(String words, int x) {
    int textWidth = SvgCanvas.width(words, 11);
    return new Half(words, x, textWidth + 2 * PADDING, x + PADDING, textWidth);
  }
}
