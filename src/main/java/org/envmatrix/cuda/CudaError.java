package org.envmatrix.cuda;

import java.util.List;
import java.util.Optional;

/**
 * An error code of CUDA.
 *
 * @param names in the runtime API and, where it has the error, the driver API
 * @param message what cudaGetErrorString says, or the part of it that all releases share
 * @param numbers its code, and the runtime's before CUDA 10.1 where no other error has that now
 */
public record CudaError(int code, List<String> names, String message, List<String> numbers) {
  private record Row(
      String code, String inRuntime, String inDriver, String message, String oldCode) {}

  private static final List<CudaError> KNOWN =
      Table.read(CudaError.class, "errors.tsv", Row.class).stream().map(CudaError::read).toList();

  public static List<CudaError> known() {
    return KNOWN;
  }

  /** By its number, or by its name as any binding spells it, such as ErrorNoBinaryForGPU. */
  public static Optional<CudaError> of(String spelling) {
    return KNOWN.stream()
        .filter(
            error ->
                error.numbers.contains(spelling)
                    || error.names.stream()
                        .anyMatch(
                            name -> name.replace("_", "").equalsIgnoreCase("cuda" + spelling)))
        .findFirst();
  }

  private static CudaError read(Row row) {
    String runtime = "cudaError" + row.inRuntime;
    List<String> names =
        row.inDriver.isEmpty() ? List.of(runtime) : List.of(runtime, "CUDA_ERROR_" + row.inDriver);
    List<String> numbers =
        row.oldCode.isEmpty() ? List.of(row.code) : List.of(row.code, row.oldCode);
    return new CudaError(Integer.parseInt(row.code), names, row.message, numbers);
  }
}
