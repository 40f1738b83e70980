package org.envmatrix.run.judge.evidence;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.envmatrix.cuda.CudaLibrary;
import org.envmatrix.cuda.Version;
import org.envmatrix.image.plan.Fault;
import org.envmatrix.verdict.Finding;
import org.envmatrix.verdict.LoadFinding.MissingLibrary;

/** A library of this CUDA that the cell would have had if the workload had asked for it. */
public final class LeftOutLibrary {

  private LeftOutLibrary() {}

  /** Empty unless the first library that is missing is such a one. */
  public static Optional<CudaLibrary> among(CellRun run, List<? extends Finding> findings) {
    if (run.build().image().base() != null || !run.cell().fault().equals(Fault.NONE.word())) {
      return Optional.empty();
    }
    String release = new Version(run.cell().cuda()).release();
    return findings.stream()
        .flatMap(
            finding ->
                finding instanceof MissingLibrary missing
                    ? CudaLibrary.of(missing.name()).stream()
                    : Stream.empty())
        .findFirst()
        .filter(library -> !library.isDriver())
        .filter(library -> library.releases().isEmpty() || library.releases().contains(release))
        .filter(library -> !hasAnyVersion(run, library.family()));
  }

  private static boolean hasAnyVersion(CellRun run, String family) {
    return run.build().image().files().stream()
        .filter(path -> path.contains(family))
        .flatMap(path -> Transcript.library(path).stream())
        .anyMatch(other -> other.family().equals(family));
  }
}
