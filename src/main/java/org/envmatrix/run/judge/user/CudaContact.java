package org.envmatrix.run.judge.user;

import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.envmatrix.cuda.CudaLibrary;
import org.envmatrix.run.judge.evidence.CudaCalls;
import org.envmatrix.run.judge.evidence.Event;
import org.envmatrix.run.judge.evidence.Load;
import org.envmatrix.run.judge.evidence.Transcript;
import org.envmatrix.run.judge.evidence.Transcript.Report;

/** Whether the program itself used CUDA, by the loader's log and by what the witness saw. */
final class CudaContact {
  private final Transcript transcript;
  private final int end;
  private final int firstCall;
  private final int firstLoad;

  CudaContact(Transcript transcript) {
    this.transcript = transcript;
    // What the loader does after this is the harness's doing.
    end = first(transcript.reports(Event.ENDED).stream().map(Report::position));
    firstCall =
        first(
            transcript.reports(Event.CALLED, Event.FIRST_CALL).stream()
                .filter(
                    report ->
                        report.event() != Event.CALLED
                            || (report.position() < end && isCudas(report.value())))
                .map(Report::position));
    firstLoad =
        first(
            transcript.loads().stream()
                .filter(load -> !load.refused() && load.position() < end && load.concernsCuda())
                .map(Load::position));
  }

  /** Whether it had opened or called a library of the toolkit, or the driver, by then. */
  boolean usedBefore(int position) {
    return Math.min(firstCall, firstLoad) < position;
  }

  boolean called() {
    return firstCall < CudaCalls.THE_END;
  }

  /** The functions of CUDA's that it had looked up by name, and not found, by then. */
  List<String> notFoundBefore(int position) {
    return transcript.reports(Event.NOT_FOUND).stream()
        .filter(report -> report.position() < Math.min(position, end))
        .flatMap(report -> askedOfItsLibrary(report.fields()).stream())
        .toList();
  }

  private static Optional<String> askedOfItsLibrary(Iterator<String> nameAndFile) {
    String name = nameAndFile.next();
    return CudaLibrary.of(nameAndFile.next())
        .filter(library -> CudaLibrary.offering(name).equals(Optional.of(library.functionsOf())))
        .map(library -> name);
  }

  /** A library that a child process asked for. nvcc's own parts do not count. */
  Optional<String> openedByChild() {
    return transcript.all(Event.CHILD_OPENED).stream()
        .filter(file -> isCudas(file) && !file.startsWith("libnvvm"))
        .findFirst();
  }

  private static int first(Stream<Integer> positions) {
    return positions.findFirst().orElse(CudaCalls.THE_END);
  }

  private static boolean isCudas(String file) {
    return CudaLibrary.of(file).isPresent();
  }
}
