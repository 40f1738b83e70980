package org.envmatrix.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.envmatrix.TestImages;
import org.envmatrix.packages.Packages;
import org.envmatrix.packages.lock.Request;
import org.envmatrix.results.ResultsFile;
import org.envmatrix.verdict.CellResult;
import org.envmatrix.verdict.Verdict;

/** A user's folder with a matrix file, which starts from the shipped lock to save look-ups. */
public record Workspace(Path folder, Cli cli) {
  public Workspace(Path folder) {
    this(folder, new Cli());
  }

  public Path write(String name, String text) {
    try {
      Files.createDirectories(folder.resolve(name).getParent());
      return Files.writeString(folder.resolve(name), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Path matrix(String yaml) throws IOException {
    if (!Files.exists(folder.resolve("m.lock"))) {
      Files.copy(Path.of("matrix.lock"), folder.resolve("m.lock"));
    }
    return write("m.yaml", yaml);
  }

  /** Runs a matrix file or bundle without a GPU, so that tests hold on hosts that have one. */
  public Cli.Outcome run(Path file, Object... options) {
    Stream<Object> always = Stream.of("run", file, "--gpu", "none", "--out", out());
    return cli.run(Stream.concat(always, Stream.of(options)).toArray());
  }

  public Path out() {
    return folder.resolve("out");
  }

  public List<CellResult> cells() throws IOException {
    return ResultsFile.read(out().resolve("results.json")).cells();
  }

  /** The verdict of the first cell whose id holds all these parts. */
  public Verdict verdict(String... parts) throws IOException {
    return cell(parts).verdict();
  }

  public CellResult cell(String... parts) throws IOException {
    return cells().stream()
        .filter(cell -> Stream.of(parts).allMatch(cell.id()::contains))
        .findFirst()
        .orElseThrow();
  }

  /** Puts a released jar into the folder, as if the user had built it. */
  Path copyJar(String artifact, String version, String name) throws Exception {
    var packages = new Packages(TestImages.cache(), System.getenv(), false);
    var pin = packages.resolve(new Request(artifact, version, null));
    Path unpacked = Files.createTempDirectory(folder(), "jar");
    try (var files = Files.list(packages.unpack(pin, unpacked, bytes -> {}))) {
      return Files.write(
          folder().resolve(name), Files.readAllBytes(files.findFirst().orElseThrow()));
    }
  }
}
