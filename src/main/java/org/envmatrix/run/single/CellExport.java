package org.envmatrix.run.single;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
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

  private static final long LARGEST_MATRIX_FILE = 4 << 20;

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
    refuseMatrixFileIn(image, withGpu.usersVariables());
    AtomicFile.write(file, out -> ImageArchive.write(image, tagged, start.defaults(), 0, out));
    return new Exported(tagged, start.variables());
  }

  /** The file may quote or escape the value, so its words are looked for. */
  private static boolean isSetIn(String text, Map.Entry<String, String> variable) {
    return !variable.getValue().isEmpty()
        && text.contains(variable.getKey())
        && Stream.of(variable.getValue().split("\\W+")).allMatch(text::contains);
  }

  /** A workload that takes a whole folder may take its own matrix file along, with the values. */
  private static void refuseMatrixFileIn(Image image, Map<String, String> variables)
      throws IOException {
    for (Layer layer : image.layers()) {
      for (LayerFile file : layer.files()) {
        if (("/" + file.path()).startsWith(ProgramFiles.HOME)
            && file.size() < LARGEST_MATRIX_FILE
            && !variables.isEmpty()) {
          String text = new String(Files.readAllBytes(layer.root().resolve(file.path())), UTF_8);
          if (text.contains("workloads")
              && variables.entrySet().stream().anyMatch(variable -> isSetIn(text, variable))) {
            throw new InputException(
                "The image would hold the values of 'env', in the matrix file %s. Narrow the workload's 'files' or 'classpath' so that they leave it out."
                    .formatted(Path.of(file.path()).getFileName()));
          }
        }
      }
    }
  }
}
