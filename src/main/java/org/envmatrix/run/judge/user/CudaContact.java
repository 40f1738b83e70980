package org.envmatrix.run.judge.user;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.envmatrix.cuda.CudaLibrary;
import org.envmatrix.run.judge.evidence.CellRun;
import org.envmatrix.run.judge.evidence.Event;
import org.envmatrix.run.judge.evidence.Transcript;
import org.envmatrix.run.judge.evidence.Transcript.Report;
import org.envmatrix.verdict.GpuFinding.KernelFault;

/** How far the program itself went into CUDA, by the logs of the loader and of the driver. */
final class CudaContact {
  /** The libraries, and the classes for them, that work without a GPU. */
  static final Pattern COMPILER = Pattern.compile("(?i)nvrtc|nvvm|nvjitlink|nvfatbin|ptxcompiler");

  /** After one of these a context can do nothing more. */
  private static final String STICKY_CODES = "700|702|710|71[4-9]|721";

  private static final Pattern STICKY = returning(STICKY_CODES);

  /** A binding answers with the code, or with an exception that has its name. */
  private static final Pattern STICKY_ANSWER =
      Pattern.compile(
          STICKY_CODES
              + "|.*CUDA_ERROR_(ILLEGAL_(ADDRESS|INSTRUCTION)|LAUNCH_(FAILED|TIMEOUT)|ASSERT"
              + "|HARDWARE_STACK_ERROR|MISALIGNED_ADDRESS|INVALID_(ADDRESS_SPACE|PC)).*");

  private static final Pattern MODULE_REFUSED = returning("200|209|218|222");
  private static final Pattern NO_SUCH_HANDLE =
      Pattern.compile("Returning (1|400) .* from cu(ModuleGetFunction|LaunchKernel)");

  private final Transcript transcript;
  private final boolean hasGpu;

  /** What comes after it is the harness's doing. */
  private final int end;

  private final int firstCallForDevice;

  CudaContact(CellRun run) {
    transcript = run.transcript();
    hasGpu = run.host().hasGpu();
    end =
        transcript.reports(Event.ENDED).stream()
            .mapToInt(Report::position)
            .min()
            .orElse(Integer.MAX_VALUE);
    firstCallForDevice =
        own(Event.CALLED)
            .filter(report -> isCudas(report.value()) && !COMPILER.matcher(report.value()).find())
            .mapToInt(Report::position)
            .min()
            .orElse(Integer.MAX_VALUE);
  }

  /** Whether it opened or called a library of the toolkit, or the driver. */
  boolean reachedCuda() {
    return own(Event.CALLED).map(Report::value).anyMatch(CudaContact::isCudas)
        || transcript.loads().stream()
            .anyMatch(load -> !load.refused() && load.position() < end && load.concernsCuda());
  }

  /** Whether it called a library that needs a GPU. */
  boolean askedForDevice() {
    return firstCallForDevice < Integer.MAX_VALUE;
  }

  /** Without a GPU, the stub refuses every such call. */
  boolean wasRefused() {
    return wasRefusedBefore(Integer.MAX_VALUE);
  }

  boolean wasRefusedBefore(int position) {
    return !hasGpu && firstCallForDevice < position;
  }

  /** A library that a child process asked for. nvcc's own parts do not count. */
  Optional<String> openedByChild() {
    return transcript.all(Event.CHILD_OPENED).stream()
        .filter(file -> isCudas(file) && !file.startsWith("libnvvm"))
        .findFirst();
  }

  boolean startedDriver() {
    return own(Event.DRIVER).findAny().isPresent() && reachedCuda();
  }

  /** The lines of the driver's log. Only recent drivers write one. */
  List<String> driverErrors() {
    return own(Event.DRIVER_ERROR).map(Report::value).toList();
  }

  /** An error after which the program's kernels cannot have run, whether or not it looked. */
  Optional<KernelFault> fatalDriverError() {
    boolean usedNoModule = driverErrors().stream().anyMatch(NO_SUCH_HANDLE.asPredicate());
    return driverErrors().stream()
        .filter(e -> STICKY.matcher(e).find() || (usedNoModule && MODULE_REFUSED.matcher(e).find()))
        .findFirst()
        .map(line -> new KernelFault("", line))
        .or(
            () ->
                transcript
                    .last(Event.LAST_KERNELS)
                    .filter(STICKY_ANSWER.asMatchPredicate())
                    .map(answer -> new KernelFault(answer, "")));
  }

  private Stream<Report> own(Event event) {
    return transcript.reports(event).stream().filter(report -> report.position() < end);
  }

  private static boolean isCudas(String file) {
    return CudaLibrary.of(file).isPresent();
  }

  private static Pattern returning(String codes) {
    return Pattern.compile("Returning (" + codes + ") ");
  }
}
