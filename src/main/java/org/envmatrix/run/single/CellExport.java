package org.envmatrix.run.single;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.envmatrix.InputException;
import org.envmatrix.image.assembly.Build;
import org.envmatrix.image.layer.FilesPlan;
import org.envmatrix.image.layer.Layer;
import org.envmatrix.image.layer.LayerFile;
import org.envmatrix.image.local.ProgramFiles;
import org.envmatrix.image.oci.Image;
import org.envmatrix.image.oci.ImageArchive;
import org.envmatrix.image.plan.Program;
import org.envmatrix.matrix.Cell;
import org.envmatrix.run.ErrorVerdicts;
import org.envmatrix.run.source.CellSource;
import org.envmatrix.run.source.ShellLayers;
import org.envmatrix.storage.AtomicFile;

/** Writes the one cell of a source as an image that runs by itself, with a GPU or without. */
public final class CellExport {
  /**
   * @param variables the names that {@code docker run} has to be given
   */
  public record Exported(String name, List<String> variables) {}

  private CellExport() {}

  public static Exported write(CellSource source, ShellLayers shellLayers, Path file)
      throws IOException, InterruptedException {
    Cell cell = source.matrix().cells().get(0);
    if (source.needsDocker()) {
      throw new InputException(
          ("export cannot write a cell on the base %s, which exists only in a Docker daemon. Export"
                  + " it on an assembled base such as glibc-2.34.")
              .formatted(cell.base()));
    }
    Build withStub =
        ErrorVerdicts.await(Objects.requireNonNull(source.builds(true, null).get(cell)));
    Program withGpu =
        ErrorVerdicts.await(Objects.requireNonNull(source.builds(false, null).get(cell))).program();
    Image image =
        shellLayers.onTopOf(
            withStub.image().layers(), new FilesPlan(Map.of("/tmp/.keep", new byte[0])));

    String name = "localhost/envmatrix:" + cell.id().replaceAll("[^\\w.-]", "_");
    String tagged = name.substring(0, Math.min(name.length(), 128));
    var start = new ExportedStart(withGpu, withStub.program());
    refuseMatrixFileIn(image, start.variables());
    AtomicFile.write(file, out -> ImageArchive.write(image, tagged, start.defaults(), 0, out));
    return new Exported(tagged, start.variables());
  }

  /** A workload that takes a whole folder may take its own matrix file along, with the values. */
  private static void refuseMatrixFileIn(Image image, List<String> variables) throws IOException {
    for (Layer layer : image.layers()) {
      for (LayerFile file : layer.files()) {
        if (("/" + file.path()).matches(ProgramFiles.HOME + ".*\\.ya?ml")) {
          String text = Files.readString(layer.root().resolve(file.path()), ISO_8859_1);
          if (text.contains("workloads")
              && text.contains("env")
              && variables.stream().anyMatch(text::contains)) {
            throw new InputException(
                "The image would hold the values of 'env', in the matrix file %s. Narrow the workload's 'files' or 'classpath' so that they leave it out."
                    .formatted(Path.of(file.path()).getFileName()));
          }
        }
      }
    }
  }
}
