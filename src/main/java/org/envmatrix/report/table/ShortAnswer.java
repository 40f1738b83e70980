package org.envmatrix.report.table;

import static java.util.stream.Collectors.partitioningBy;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.envmatrix.Groups;
import org.envmatrix.matrix.Axis;
import org.envmatrix.matrix.Cell;
import org.envmatrix.report.square.Grade;
import org.envmatrix.report.square.Square;
import org.envmatrix.report.square.SquareKind;
import org.envmatrix.results.Axes;
import org.envmatrix.verdict.CellResult;
import org.envmatrix.verdict.Status;

/** The answer in one line: "Works on CUDA 12.0 to 12.9; fails on 11.8 and 13.0." */
public final class ShortAnswer {
  /** More lines than this would only repeat the table. */
  private static final int MOST_VERSIONS = 8;

  private ShortAnswer() {}

  /** A line for each version of each binding. It names the version unless there is only one. */
  public static List<String> lines(Tables tables) {
    List<String> lines = new ArrayList<>();
    for (Grid grid : tables.grids()) {
      List<List<Pair>> versions = grid.pairsByVersion();
      boolean alone = grid.alone() && versions.size() == 1;
      if (versions.size() <= MOST_VERSIONS) {
        for (List<Pair> pairs : versions) {
          String release = grid.label(grid.subject(), pairs.get(0).version());
          lines.add(line(alone ? "" : release, pairs));
        }
      }
    }
    return lines;
  }

  /** A program's own failure gets a sentence of its own, in which no release is what fails. */
  private static String line(String release, List<Pair> pairs) {
    Map<Boolean, List<Pair>> byProgram =
        pairs.stream()
            .collect(partitioningBy(pair -> pair.square().kind() == SquareKind.PROGRAM_FAILS));
    List<Pair> judged = byProgram.getOrDefault(false, List.of());
    List<Pair> own = byProgram.getOrDefault(true, List.of());
    List<String> sentences = new ArrayList<>();
    if (!judged.isEmpty()) {
      sentences.add(
          release.isEmpty() ? StringUtils.capitalize(of(judged)) : release + " " + of(judged));
    }
    if (!own.isEmpty()) {
      String unproved = release.isEmpty() || !judged.isEmpty() ? "" : release + " with ";
      sentences.add(
          "The program fails by itself, which leaves "
              + unproved
              + "CUDA "
              + CudaRanges.of(own)
              + " unproved.");
    }
    return String.join(" ", sentences);
  }

  private static String of(List<Pair> pairs) {
    List<Pair> bestFirst =
        pairs.stream()
            .sorted(Comparator.comparing(pair -> pair.square().kind(), SquareKind.BEST_FIRST))
            .toList();
    List<String> parts = new ArrayList<>();
    Groups.of(bestFirst, ShortAnswer::verb)
        .forEach(
            (verb, alike) ->
                parts.add(verb + (parts.isEmpty() ? " on CUDA " : " on ") + CudaRanges.of(alike)));
    return String.join("; ", parts) + ".";
  }

  /**
   * Names the cuDNN, Java or base on which alone it depends, if there is one. That cannot be said
   * while some cell is an error, fails by itself, or only loaded where others passed.
   */
  private static String inPart(Pair pair, Status best) {
    if (pair.square().onlyProgramFails()) {
      return ", except where the program fails by itself,";
    }
    List<Square> cells = Square.ofEachCell(pair.square().results());
    List<CellResult> good = PairWords.leads(best, cells);
    List<CellResult> bad = PairWords.incompatible(cells);
    if (good.size() + bad.size() < cells.size()
        || !PairWords.leads(Status.ERROR, Square.ofEachCell(pair.results())).isEmpty()) {
      return " in part";
    }
    var works = new Axes(good);
    var fails = new Axes(bad);
    for (Axis axis : List.of(Axis.CUDNN, Axis.JAVA, Axis.BASE)) {
      List<String> values = new ArrayList<>(works.values(axis));
      boolean decides =
          Collections.disjoint(values, fails.values(axis))
              && works.values(Axis.WORKLOAD).containsAll(fails.values(Axis.WORKLOAD));
      values.remove(Cell.ABSENT);
      if (decides && !values.isEmpty()) {
        return " only with " + axis.title() + " " + String.join(" or ", values);
      }
    }
    return " in part";
  }

  private static String verb(Pair pair) {
    Grade grade = pair.square().grade();
    String verb =
        switch (grade.kind()) {
          case PASS -> "works";
          case LOADS -> "loads";
          case PARTLY -> "works" + inPart(pair, Status.PASS);
          case LOADS_PARTLY -> "loads" + inPart(pair, Status.LOADS);
          case DISAGREE ->
              "differs from host to host"
                  + (pair.square().onlyProgramFails() ? ", as the program fails by itself," : "");
          case NEEDS_DRIVER -> "needs a newer driver";
          case FAIL, PROGRAM_FAILS -> "fails";
          case SKIPPED -> "has nothing to test";
          case ERROR -> "could not be tested";
        };
    if (grade.noToolkit()) {
      return verb + " without using the toolkit";
    }
    return grade.unconfirmed() ? verb + ", as far as it could be tested," : verb;
  }
}
