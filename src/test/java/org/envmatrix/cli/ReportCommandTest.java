package org.envmatrix.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.envmatrix.report.Samples.FAIL;
import static org.envmatrix.report.Samples.PASS;
import static org.envmatrix.report.Samples.cell;
import static org.envmatrix.report.Samples.result;
import static org.envmatrix.report.Samples.results;
import static org.envmatrix.report.Samples.with;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.envmatrix.matrix.Axis;
import org.envmatrix.matrix.Cell;
import org.envmatrix.report.Samples;
import org.envmatrix.report.folder.Reports;
import org.envmatrix.results.Results;
import org.envmatrix.results.ResultsFile;
import org.envmatrix.verdict.CellResult;
import org.envmatrix.verdict.Host;
import org.envmatrix.verdict.TestCounts;
import org.envmatrix.verdict.Verdict;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Element;

class ReportCommandTest {
  private static final CellResult GOOD = result(cell("12.6", "12.6.0", "link"), PASS);

  @TempDir Path folder;

  @Test
  void shardsInAnyOrderLocaleAndTimeZoneGiveTheBytesOfTheWholeRun() throws IOException {
    List<CellResult> cells = Samples.everyKind().cells();
    Reports.write(Samples.everyKind(), folder.resolve("whole"));
    Path first = save(cells.subList(0, 7).toArray(CellResult[]::new));
    Path second = save(cells.subList(7, cells.size()).toArray(CellResult[]::new));
    Locale locale = Locale.getDefault();
    TimeZone zone = TimeZone.getDefault();
    try {
      Locale.setDefault(Locale.forLanguageTag("tr-TR-u-nu-arab"));
      TimeZone.setDefault(TimeZone.getTimeZone("Pacific/Kiritimati"));
      assertThat(new Cli().run("report", second, first, second, "--out", out()).status()).isZero();
    } finally {
      Locale.setDefault(locale);
      TimeZone.setDefault(zone);
    }
    assertThat(files(out())).hasSize(8 + cells.size()).isEqualTo(files(folder.resolve("whole")));
  }

  @Test
  void onOneHostTheLaterVerdictStaysAndAnErrorOutdatesNone() throws IOException {
    Path old = save(with(GOOD, "date", "2027-01-01T00:00:00Z"));
    CellResult later = with(result(GOOD.axes(), FAIL), "date", "2027-01-02T00:00:00Z");
    Path error = save(with(result(GOOD.axes(), new Verdict.Errored("Busy.", "")), "date", "2028"));
    var outcome = new Cli().run("report", error, save(later), old, "--out", out());
    assertThat(ResultsFile.read(out().resolve("results.json")).cells()).containsExactly(later);
    assertThat(outcome.err()).contains("(fail) replaces pass");
  }

  @Test
  void shardsMadeFromDifferentJarsDoNotMerge() throws IOException {
    Path first = save(with(result(cell("12.0", "candidate", "link"), PASS), "local", "aa"));
    CellResult other = result(cell("12.6", "candidate", "vector-add"), PASS);
    var outcome = new Cli().run("report", first, save(with(other, "local", "bb")), "--out", out());
    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.err()).contains(first.toString(), "different local files");
    assertThat(out()).doesNotExist();
    assertThat(new Cli().run("report", first, save(with(other, "local", "aa"))).status()).isZero();
  }

  @Test
  void aBadInputLeavesTheOldOutputWhole() throws IOException {
    new Cli().run("report", save(GOOD), "--out", out());
    Map<String, String> before = files(out());
    Path cut = Files.writeString(folder.resolve("cut.json"), "{\"formatVersion\": 1, \"cel");
    Path other = save(result(GOOD.axes(), FAIL));
    assertThat(new Cli().run("report", other, cut, "--out", out()).err())
        .contains("cut.json", "cut off");
    assertThat(new Cli().run("report", other, "--out", out(), "--update", cut).err())
        .contains("cut.json", "<!-- envmatrix:start -->");
    assertThat(files(out())).isEqualTo(before);
  }

  @Test
  void anUpdateRewritesOnlyTheMarkedBlock() throws IOException {
    String head =
        "Caf\u00e9\r\n```\r\n<!-- envmatrix:start -->\r\n```\r\n<!-- envmatrix:start -->\r\n";
    String tail = "<!-- envmatrix:end -->\r\nThe end";
    Path real = Files.writeString(folder.resolve("real.md"), head + "stale\r\n" + tail, ISO_8859_1);
    Path readme = Files.createSymbolicLink(folder.resolve("README.md"), real);
    new Cli().run("report", save(GOOD), "--update", readme);
    String once = Files.readString(real, ISO_8859_1);
    assertThat(once)
        .startsWith(head)
        .endsWith(tail)
        .contains("JCuda 12.6.0 works with CUDA 12.6.\r\n")
        .doesNotContain("stale");
    new Cli().run("report", save(GOOD), "--update", readme);
    assertThat(Files.readString(real, ISO_8859_1)).isEqualTo(once);
  }

  @Test
  void textStaysTextAndPrivateTextStaysOut() throws Exception {
    String markup = "=1+1,\"</svg><b>&]]>\u0000\ud800;=2";
    var host = new Host("docker", "@" + markup, markup);
    Verdict error = new Verdict.Errored("/home/ann/x at https://ann:pw@mirror.example/", "");
    CellResult bad =
        result(cell("11.8", "12.6.0", "link"), Samples.mismatch(markup, markup), host, false);
    CellResult untested = with(result(cell("13.0", "12.6.0", "link"), error), "log", "/home/ann/y");
    Reports.redraw(new Results(markup, "/home/ann/m.yaml", List.of(bad, untested)), out());
    for (String name : List.of("matrix.svg", "badge.svg", "junit.xml")) {
      assertThat(xml(name).getElementsByTagName("b").getLength()).isZero();
    }
    assertThat(xml("matrix.svg").getTextContent()).contains("</svg><b>&]]>");
    assertThat(files(out()).get("matrix.csv"))
        .contains(",\"'=1+1,\"\"</svg>", ",\"'@=1")
        .doesNotContain(";=");
    assertThat(String.join("", files(out()).values()))
        .doesNotContain("/ann", "ann:", "mirror.example");
  }

  @Test
  void onlyAPassIsAPassedTestAndEveryTableSaysWhereNoToolkitWasUsed() throws Exception {
    Reports.redraw(Samples.everyKind(), out());
    Element suites = xml("junit.xml");
    assertThat(Stream.of("tests", "failures", "errors", "skipped").map(suites::getAttribute))
        .containsExactly("20", "5", "2", "5");
    for (String name :
        List.of("index.html", "matrix.md", "matrix.svg", "matrix.csv", "junit.xml")) {
      assertThat(files(out()).get(name)).as(name).contains("no toolkit");
    }
  }

  @Test
  void everyFormatKeepsBindingsApartAndCsvKeepsItsColumns() throws Exception {
    Path jcuda = save(GOOD);
    Path others = folder.resolve("others.json");
    Cell convolution = Cell.of("12.6", "onnxruntime", "1.20.0").with(Axis.CUDNN, "9");
    List<CellResult> cells =
        List.of(result(convolution, PASS), result(Cell.of("12.6", "mine", "12.6.0"), FAIL));
    ResultsFile.write(new Results("Others", "m.yaml", cells), others);
    new Cli().run("report", jcuda, others, "--out", out());
    Map<String, String> files = files(out());
    for (String name : List.of("index.html", "cells.html", "matrix.md", "matrix.svg")) {
      assertThat(files.get(name))
          .as(name)
          .contains("CUDA compatibility", "JCuda 12.6.0", "ONNX Runtime 1.20.0", "mine 12.6.0");
    }
    assertThat(files.get("badge.svg")).contains("2 of 3 pairs work");
    assertThat(files.get("matrix.csv"))
        .startsWith(
            "id,cuda,jcuda,workload,java,base,fault,status,checked,toolkit,stage,cause,needsDriver,evidence,remedy,loaded,engine,gpu,driver,pool,date,millis,binding,version,cudnn,")
        .contains(",12.6,12.6.0,link,17,", ",12.6,,vector-add,17,", ",onnxruntime,1.20.0,9,");
  }

  @Test
  void failedTestsAreCountedAndNamed() throws Exception {
    var tests = new TestCounts(3, 1, 2, 0, List.of("com.example.SumTest.adds"), List.of(), false);
    var outcome =
        new Cli()
            .run("report", save(with(result(GOOD.axes(), FAIL), "tests", tests)), "--out", out());
    for (String text :
        List.of(
            outcome.out(),
            xml("junit.xml").getTextContent(),
            files(out()).get("matrix.md"),
            files(out()).get("cells.html"))) {
      assertThat(text).contains("3 passed, 1 failed, 2 need a GPU", "com.example.SumTest.adds");
    }
  }

  @Test
  void kernelsAreCountedWhereACellIsDescribed() throws Exception {
    new Cli().run("report", save(with(GOOD, "kernels", 3)), "--out", out());
    assertThat(xml("junit.xml").getTextContent()).contains("Kernels: 3 launched");
    assertThat(files(out()).get("cells.html")).contains("<dt>Kernels</dt><dd>3 launched</dd>");
  }

  @Test
  void whatStoppedAProgramThatLoadsIsSaidOnceAndAsNoFailure() throws Exception {
    var stopped = new Verdict.Loads("no device in /home/ann/x.");
    CellResult one = result(Samples.cell("12.0", "12.6.0", "app"), stopped, Samples.NO_GPU, false);
    CellResult two = result(Samples.cell("12.6", "12.6.0", "app"), stopped, Samples.NO_GPU, false);
    String terminal = new Cli().run("report", save(one, two), "--out", out()).out();
    Map<String, String> files = files(out());
    for (String text :
        List.of(
            terminal.replace("\n", " ").replace("/home/ann", "~"),
            files.get("matrix.md").replace("\\", ""))) {
      assertThat(text)
          .containsOnlyOnce("refused")
          .contains(
              "app loads (CUDA 12.0 and 1 more cell). After the GPU was refused, it stopped with no device in ~/x; only a GPU can tell more.")
          .doesNotContainIgnoringCase("fail");
    }
    assertThat(files.get("junit.xml"))
        .contains("<skipped message=\"loads: After the GPU was refused");
    assertThat(files.get("cells.html"))
        .contains("After the GPU was refused")
        .doesNotContain("Evidence");
    assertThat(new Cli().run("report", save(one, result(one.axes(), Samples.PASS))).out())
        .doesNotContain("refused");
  }

  @Test
  void compactResultsGiveTheSameTableWithoutLogs() throws IOException {
    Path whole = save(Samples.everyKind().cells().toArray(CellResult[]::new));
    Path compact = folder.resolve("compact.json");
    String table = new Cli().run("report", whole, "--compact", compact).out();
    assertThat(Files.readAllLines(compact)).hasSize(Samples.everyKind().cells().size() + 2);
    assertThat(new Cli().run("report", compact, "--out", out()).out()).isEqualTo(table);
    assertThat(String.join("", files(out()).values())).doesNotContain("log of", "logs/cuda");
    assertThat(new Cli().run("report", save(GOOD), "--compact", compact).status()).isEqualTo(2);
  }

  @Test
  void resultsWithoutCellsStillGiveEveryFile() throws IOException {
    assertThat(new Cli().run("report", save(), "--out", out()).status()).isZero();
    assertThat(files(out())).hasSize(8);
  }

  private Path out() {
    return folder.resolve("out");
  }

  private Path save(CellResult... cells) throws IOException {
    Path file = Files.createTempFile(folder, "results", ".json");
    ResultsFile.write(results(cells), file);
    return file;
  }

  private Element xml(String name) throws Exception {
    var parser = DocumentBuilderFactory.newInstance().newDocumentBuilder();
    return parser.parse(out().resolve(name).toFile()).getDocumentElement();
  }

  private static Map<String, String> files(Path root) throws IOException {
    Map<String, String> files = new TreeMap<>();
    try (Stream<Path> all = Files.walk(root)) {
      for (Path file : all.filter(Files::isRegularFile).toList()) {
        files.put(root.relativize(file).toString(), Files.readString(file));
      }
    }
    return files;
  }
}
