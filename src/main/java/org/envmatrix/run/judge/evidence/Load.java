package org.envmatrix.run.judge.evidence;

import java.util.List;
import java.util.stream.Stream;
import org.envmatrix.cuda.CudaLibrary;

/**
 * A native that the loader was asked to open.
 *
 * @param position its place among the reports
 * @param opener the file that asked for it
 * @param missing the library that was not found, which may be the file itself, or empty
 * @param complaint the loader's own words for any other refusal
 */
public record Load(
    int position,
    boolean refused,
    String file,
    String opener,
    List<String> needed,
    String missing,
    String complaint) {
  /** Whether it is one of CUDA's libraries, or imports one. */
  public boolean concernsCuda() {
    return Stream.concat(Stream.of(file), needed.stream())
        .anyMatch(name -> CudaLibrary.of(name).isPresent());
  }
}
