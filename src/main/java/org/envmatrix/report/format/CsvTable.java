package org.envmatrix.report.format;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.envmatrix.Word;
import org.envmatrix.matrix.Axis;
import org.envmatrix.report.square.Grade;
import org.envmatrix.report.square.ResultWords;
import org.envmatrix.report.text.PlainText;
import org.envmatrix.verdict.CellResult;
import org.envmatrix.verdict.StoredResult;
import org.envmatrix.verdict.TestCounts;
import org.jspecify.annotations.Nullable;

/** One row for each cell on each host, as RFC 4180 has it. */
public final class CsvTable {
  /** Columns are only ever added at the end, so the third keeps the name of the first binding. */
  private static final List<String> AXES =
      List.of("cuda", "jcuda", "workload", "java", "base", "fault");

  private static final String HEAD =
      "id,"
          + String.join(",", AXES)
          + ",status,checked,toolkit,stage,cause,needsDriver,"
          + "evidence,remedy,loaded,engine,gpu,driver,pool,date,millis,binding,version,cudnn,"
          + "howChecked,testsPassed,testsFailed,testsNeedGpu,testsSkipped\r\n";

  private CsvTable() {}

  public static String render(List<CellResult> cells) {
    var csv = new StringBuilder(HEAD);
    cells.forEach(cell -> csv.append(String.join(",", row(cell))).append("\r\n"));
    return csv.toString();
  }

  private static List<String> row(CellResult cell) {
    StoredResult verdict = cell.stored();
    Map<String, String> axes = cell.axes().byKey();
    List<String> row = new ArrayList<>(List.of(field(cell.id())));
    AXES.forEach(key -> row.add(field(axes.get(key))));
    String toolkit = cell.mappedToolkit() ? "mapped" : Grade.NO_TOOLKIT;
    row.addAll(
        List.of(
            word(verdict.status()),
            word(verdict.checked()),
            verdict.status().works() ? toolkit : "",
            word(verdict.stage()),
            word(verdict.cause()),
            field(verdict.needsDriver()),
            field(verdict.evidence()),
            field(verdict.remedy()),
            field(String.join(" ", cell.attempt().loaded())),
            field(cell.host().engine()),
            field(cell.host().gpu()),
            field(cell.host().driver()),
            field(cell.host().pool()),
            field(cell.attempt().date()),
            Long.toString(cell.attempt().millis()),
            field(cell.axes().binding()),
            field(cell.axes().version()),
            field(cell.axes().get(Axis.CUDNN)),
            verdict.checked() == null ? "" : field(ResultWords.meaning(verdict.checked()))));
    TestCounts tests = verdict.tests();
    row.addAll(
        tests == null
            ? Collections.nCopies(4, "")
            : Stream.of(tests.passed(), tests.failed(), tests.needGpu(), tests.skipped())
                .map(String::valueOf)
                .toList());
    return row;
  }

  private static String word(@Nullable Word word) {
    return word == null ? "" : word.word();
  }

  /**
   * An apostrophe keeps a spreadsheet from reading a formula. One also follows a semicolon, where
   * spreadsheets in many countries start a new field.
   */
  private static String field(@Nullable String text) {
    String line = text == null ? "" : PlainText.line(text);
    if (line.contains(";")) {
      line = line.replaceAll(";(?=[ \"]*[=+@-])", ";'");
    }
    if (!line.isEmpty() && "=+-@".indexOf(line.charAt(0)) >= 0) {
      line = "'" + line;
    }
    return line.contains(",") || line.contains("\"")
        ? '"' + line.replace("\"", "\"\"") + '"'
        : line;
  }
}
