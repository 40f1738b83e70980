package org.envmatrix.run.judge.evidence;

import java.util.Optional;
import java.util.regex.Pattern;
import org.envmatrix.cuda.CudaLibrary;
import org.envmatrix.cuda.Version;
import org.envmatrix.image.plan.Fault;

/** A library of this CUDA that the cell would have had if the workload had asked for it. */
public final class LeftOutLibrary {
  public static final Pattern NOT_FOUND =
      Pattern.compile("([\\w.+-]+): cannot open shared object file");

  private LeftOutLibrary() {}

  /** Empty unless the first library that the loader's words miss is such a one. */
  public static Optional<CudaLibrary> in(CellRun run, String text) {
    if (run.build().image().base() != null || !run.cell().fault().equals(Fault.NONE.word())) {
      return Optional.empty();
    }
    String release = new Version(run.cell().cuda()).release();
    return NOT_FOUND
        .matcher(text)
        .results()
        .flatMap(match -> CudaLibrary.of(match.group(1)).stream())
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
