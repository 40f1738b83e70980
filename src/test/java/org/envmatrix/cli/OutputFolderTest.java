package org.envmatrix.cli;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.envmatrix.report.Samples;
import org.envmatrix.report.folder.OutputFolder;
import org.envmatrix.report.folder.Reports;
import org.envmatrix.results.ResultsFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No command replaces a file that envmatrix did not write, or results that it was not given. */
class OutputFolderTest {
  private static final String MATRIX = "matrix: {cuda: 12.6, jcuda: 12.6.0, workload: link}";

  private Workspace user;
  private Path out;

  @BeforeEach
  void start(@TempDir Path folder) {
    user = new Workspace(folder);
    out = user.out();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "index.html",
        "cells.html",
        "matrix.md",
        "matrix.svg",
        "badge.svg",
        "matrix.csv",
        "junit.xml",
        "results.json",
        "logs"
      })
  void aUsersFileStopsRunAndReportBeforeAnyWork(String name) throws IOException {
    Path own = user.write("out/" + name, "{\"my\": \"own\"}\n");
    refused(user.run(user.matrix(MATRIX)), name);
    refused(report(Samples.H100), name);
    assertThat(out.toFile().list()).containsExactly(name);
    assertThat(own).hasContent("{\"my\": \"own\"}");
  }

  @Test
  void aUsersComparisonStaysWithAGateOrWithout() throws IOException {
    Path own = user.write("out/comparison.md", "## My comparison\n");
    refused(user.run(user.matrix(MATRIX), "--baseline", Samples.H100), "comparison.md");
    assertThat(user.run(user.matrix(MATRIX)).status()).isZero();
    assertThat(own).hasContent("## My comparison");
  }

  @Test
  void anEditedTableIsTheUsersButOtherLineEndsAreNoEdit() throws IOException {
    report(Samples.H100);
    Path table = out.resolve("matrix.md");
    String written = Files.readString(table);
    Files.writeString(table, written.replace("\n", "\r\n"));
    assertThat(report(Samples.H100).status()).isZero();
    Files.writeString(table, "My note\n", APPEND);
    refused(report(Samples.H100), "matrix.md");
    Files.writeString(table, written.replace("works", "rocks"));
    refused(report(Samples.H100), "matrix.md");
  }

  @Test
  void aTableThatLostItsSealIsTheUsers() throws IOException {
    report(Samples.H100);
    edit("matrix.md", text -> text.replaceFirst("<!-- Written by.*", "My note"));
    refused(report(Samples.H100), "matrix.md");
  }

  @Test
  void anyEditOfTheCsvIsNoticedButOtherLineEndsAreNone() throws IOException {
    report(Samples.H100);
    String written = Files.readString(out.resolve("matrix.csv"));
    assertThat(written).matches("id,.*,checksum\r\n(.+,\r\n){7}.+,envmatrix:\\w{16}\r\n");
    for (String edited :
        List.of(
            written.replaceFirst(",pass,", ",fail,"),
            written + "my,row\r\n",
            written.replaceFirst(".*envmatrix:.*\r\n", ""),
            written.replaceFirst("envmatrix:.*", "my note"))) {
      edit("matrix.csv", text -> edited);
      refused(report(Samples.H100), "matrix.csv");
    }
    edit("matrix.csv", text -> written.replace("\r", ""));
    assertThat(report(Samples.H100).status()).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"matrix.csv", "logs/cuda-11.8_jcuda-11.8.0_link_java-17_glibc-2.34.log"})
  void aFileOfTheReleaseMayBeCopiedButNotEdited(String name) throws IOException {
    Samples.releasedFolder(out);
    edit(name, text -> text);
    OutputFolder.check(out, true);
    edit(name, text -> text.replaceFirst("libcuda|envmatrix", "mine"));
    refused(report(out.resolve("results.json")), name);
  }

  @Test
  void aTableOfTheReleaseThatIsNewerThanItsResultsIsTheUsers() throws IOException {
    Samples.releasedFolder(out);
    edit("matrix.md", text -> text + "My note\n");
    refused(report(out.resolve("results.json")), "matrix.md");
  }

  @Test
  void anEditWhileTheCellsRanStopsTheWriting() throws IOException {
    report(Samples.H100);
    edit("matrix.csv", text -> text + "my,row\r\n");
    assertThatThrownBy(() -> Reports.write(ResultsFile.read(Samples.H100), out))
        .hasMessageContaining("matrix.csv");
  }

  /** As if an hour later. */
  private void edit(String name, UnaryOperator<String> change) throws IOException {
    Path file = out.resolve(name);
    Files.writeString(file, change.apply(Files.readString(file)));
    Files.setLastModifiedTime(file, FileTime.from(Instant.now().plusSeconds(3600)));
  }

  @Test
  void anEmptyNameIsNotTheCurrentFolder() throws IOException {
    refused(user.cli().run("run", user.matrix(MATRIX), "--out", ""), "--out is empty");
    refused(user.cli().run("report", Samples.H100, "--out", ""), "--out is empty");
  }

  @Test
  void aFolderOfTheReleaseIsOursButItsResultsStayUnlessTheyAreGiven() throws IOException {
    Samples.releasedFolder(out);
    OutputFolder.check(out, true);
    refused(report(Samples.H100), "holds 6 results that the given files lack");
    refused(user.run(user.matrix(MATRIX)), "holds 6 results of another matrix file");
    assertThat(report(Samples.H100, out.resolve("results.json")).status()).isZero();
    assertThat(user.cells()).hasSize(14);
  }

  @Test
  void resultsWithoutLogsDoNotReplaceThoseWithLogs() {
    Path compact = user.folder().resolve("compact.json");
    report(Samples.H100, "--compact", compact);
    refused(report(compact), "holds 8 results");
  }

  @Test
  void compactResultsDoNotReplaceTheirOwnSource() {
    report(Samples.H100);
    Path whole = out.resolve("results.json");
    refused(user.cli().run("report", whole, "--compact", whole), "with logs");
  }

  @Test
  void aMatrixFileOfTheSameNameWithOtherCellsIsAnotherOne() throws IOException {
    assertThat(user.run(user.write("a/matrix.yaml", MATRIX)).status()).isZero();
    Path other = user.write("b/matrix.yaml", MATRIX.replace("link", "vector-add"));
    refused(user.run(other), "holds 1 result that this matrix lacks");
  }

  @Test
  void aRunWithoutAGpuDoesNotReplaceOneWithIt() throws IOException {
    report(Samples.H100);
    refused(user.run(user.write("compatibility.yaml", MATRIX)), "from a GPU");
  }

  @Test
  void aRunDoesNotReplaceItsBaselineByAnyName() throws IOException {
    report(Samples.H100);
    Path link = Files.createSymbolicLink(user.folder().resolve("base"), out);
    refused(
        user.run(user.matrix(MATRIX), "--baseline", link.resolve("results.json")),
        "would replace the baseline");
  }

  private Cli.Outcome report(Object... arguments) {
    return user.cli()
        .run(Stream.concat(Stream.of("report", "--out", out), Stream.of(arguments)).toArray());
  }

  private static void refused(Cli.Outcome outcome, String words) {
    assertThat(outcome.err()).contains(words).doesNotContain("Engine:");
    assertThat(outcome.status()).isEqualTo(2);
  }
}
