package org.envmatrix.report.format;

import java.util.List;
import org.envmatrix.report.square.Grade;
import org.envmatrix.report.square.Square;
import org.envmatrix.report.square.SquareKind;
import org.envmatrix.report.table.Pair;
import org.envmatrix.report.table.Tables;
import org.envmatrix.report.text.PlainText;
import org.envmatrix.report.text.Xml;
import org.envmatrix.verdict.Status;

/** A badge for a README: how many pairs of a binding's version and a CUDA work. */
public final class Badge {
  private static final int LONGEST_NAME = 40;

  private Badge() {}

  public static String render(Tables tables) {
    List<Square> squares =
        tables.grids().stream().flatMap(grid -> grid.pairs().stream()).map(Pair::square).toList();
    List<Grade> pairs = squares.stream().map(Square::grade).toList();
    long passes = count(pairs, SquareKind.PASS);
    long loads = count(pairs, SquareKind.LOADS);
    long partly = squares.stream().filter(Badge::passesInPart).count();
    String name = PlainText.shorten(tables.name(), LONGEST_NAME);
    String of = " of " + PlainText.count(pairs.size(), "pair");
    if (passes > 0) {
      String more = partly == 0 ? "" : ", " + partly + " more in part";
      return draw(name, passes + of + (passes == 1 ? " works" : " work") + more, "#1a7f45");
    } else if (partly > 0) {
      return draw(name, partly + of + (partly == 1 ? " works" : " work") + " in part", "#8a6100");
    } else if (loads > 0) {
      return draw(name, loads + of + (loads == 1 ? " loads" : " load") + ", no GPU", "#1f62b8");
    } else if (!pairs.isEmpty() && count(pairs, SquareKind.FAIL) == pairs.size()) {
      return draw(name, "no pair works", "#b3362f");
    }
    return draw(name, "no pair confirmed", "#6b7280");
  }

  private static boolean passesInPart(Square pair) {
    return pair.kind().isSplit()
        && pair.results().stream().anyMatch(each -> each.verdict().status() == Status.PASS);
  }

  private static long count(List<Grade> pairs, SquareKind kind) {
    return pairs.stream().filter(pair -> pair.kind() == kind && !pair.noToolkit()).count();
  }

  private static String draw(String name, String message, String colour) {
    int left = width(name) + 14;
    int right = width(message) + 14;
    return """
        <svg xmlns="http://www.w3.org/2000/svg" width="%1$s" height="20" role="img">
        <title>%2$s: %3$s</title>
        <clipPath id="round"><rect width="%1$s" height="20" rx="3"/></clipPath>
        <g clip-path="url(#round)"><rect width="%1$s" height="20" fill="#40464f"/>\
        <rect x="%4$s" width="%5$s" height="20" fill="%6$s"/></g>
        <g fill="#fff" font-family="Verdana,DejaVu Sans,sans-serif" font-size="11">
        <text x="7" y="14" textLength="%7$s">%2$s</text>
        <text x="%8$s" y="14" textLength="%9$s">%3$s</text>
        </g>
        </svg>
        """
        .formatted(
            left + right,
            Xml.text(name),
            message,
            left,
            right,
            colour,
            left - 14,
            left + 7,
            right - 14);
  }

  private static int width(String text) {
    return SvgCanvas.width(text, 11);
  }
}
