package org.envmatrix.run.judge.user;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.envmatrix.cuda.CudaLibrary;
import org.envmatrix.image.local.ProgramFiles;
import org.envmatrix.project.classes.ClassPath;
import org.envmatrix.run.judge.evidence.Answer;
import org.envmatrix.run.judge.evidence.CellFiles;
import org.envmatrix.run.judge.evidence.CellRun;
import org.envmatrix.run.judge.evidence.Event;
import org.envmatrix.run.judge.evidence.Load;
import org.envmatrix.run.judge.evidence.Thrown;
import org.envmatrix.verdict.Verdict;

/** What a developer's machine has and a cell does not, whichever CUDA it holds. */
record AbsentFromCell(CellRun run, BindingApi binding) {
  private static final Pattern NOT_FOUND =
      Pattern.compile(
          "([\\w.+-]+(?=: cannot open shared object file)|(?<=Cannot open library: )[\\w./+-]+)");
  private static final Pattern NO_NATIVE =
      Pattern.compile("UnsatisfiedLinkError: no ([\\w.+-]+) in java\\.library\\.path");
  private static final Pattern TOOLKIT_HEADER =
      Pattern.compile(
          "#\\s*include\\s*[<\"]((cuda|cuda_\\w+|cuComplex|cooperative_groups|mma|math_constants"
              + "|vector_types|device_launch_parameters)\\.h)");
  private static final int NOT_COMPILED = 6;
  private static final String HEADERS = "/cell/nvcc/include";

  Optional<Verdict> behind(Thrown thrown) {
    return systemLibrary(thrown).or(() -> ownNative(thrown));
  }

  private Optional<Verdict> systemLibrary(Thrown thrown) {
    return first(NOT_FOUND, thrown.text())
        .or(() -> thrown.summary().contains("load") ? refusedJustBefore(thrown) : Optional.empty())
        .map(name -> lacking("The program needs " + run.name(name)));
  }

  /** For a failure that tells nothing, as when a pool of threads has swallowed the exception. */
  Optional<Verdict> askedForInVain(int since, int failure) {
    return lastLoadBefore(failure)
        .filter(load -> load.position() > since && load.opener().equals("libjvm.so"))
        .filter(load -> load.missing().equals(load.file()) && CudaLibrary.of(load.file()).isEmpty())
        .filter(
            load ->
                run.transcript().reports(Event.CALLED, Event.LAUNCHED).stream()
                    .noneMatch(
                        call -> call.position() > load.position() && call.position() < failure))
        .map(load -> lacking("The program failed after it had asked for " + run.name(load.file())));
  }

  private static Verdict lacking(String need) {
    return new Verdict.Errored(
        need + ", which the cell lacks.",
        "If it is yours, add it to the workload's jars or files. Otherwise run it on a base image that has it.");
  }

  private Optional<Load> lastLoadBefore(int position) {
    return run.transcript().loads().stream()
        .filter(load -> load.position() < position)
        .reduce((earlier, later) -> later);
  }

  /** An exception may not say what the native lacks, as that of ONNX Runtime for TensorRT. */
  private Optional<String> refusedJustBefore(Thrown thrown) {
    return lastLoadBefore(thrown.position())
        .filter(load -> !load.missing().equals(load.file()))
        .map(Load::missing)
        .filter(name -> !name.isEmpty() && CudaLibrary.of(name).isEmpty());
  }

  private Optional<Verdict> ownNative(Thrown thrown) {
    return first(NO_NATIVE, thrown.text())
        .map(name -> "lib" + name + ".so")
        .filter(file -> CudaLibrary.of(file).isEmpty() && thrown.classes().noneMatch(binding::has))
        .filter(file -> !wasTriedFromAJar(file))
        .map(
            file ->
                new Verdict.Errored(
                    "The program loads " + run.name(file) + ", which the cell lacks.",
                    "Add it to the workload's files, and name its folder in jvmArgs, as in -Djava.library.path=lib."));
  }

  /** A library may fall back on java.library.path when the native that it unpacked did not load. */
  private boolean wasTriedFromAJar(String file) {
    return run.transcript().loads().stream().anyMatch(load -> load.file().equals(file))
        && run.asBuilt()
            .flatMap(own -> own.supplierOf(jar -> jar.natives().contains(file)))
            .isPresent();
  }

  /** NVRTC's own log may never be printed, so the kernels are read in its place. */
  Optional<Verdict> header(List<Answer> errors, List<String> runningClasses) {
    var files = new CellFiles(run.build());
    if (errors.stream().noneMatch(error -> error.isOfCompiler() && error.code() == NOT_COMPILED)
        || run.build().image().files().stream().anyMatch(file -> file.startsWith(HEADERS))) {
      return Optional.empty();
    }
    List<String> running = runningClasses.stream().map(ClassPath::pathOf).toList();
    try (ClassPath classes = files.ownClasses();
        var data =
            new ClassPath(
                files.onHost(ProgramFiles.HOME + "files").stream().toList(), p -> false)) {
      return Stream.of(classes, data)
          .flatMap(in -> Stream.concat(running.stream(), kernelsIn(in)).flatMap(in::read))
          .flatMap(bytes -> first(TOOLKIT_HEADER, new String(bytes, ISO_8859_1)).stream())
          .findFirst()
          .map(
              header ->
                  new Verdict.Errored(
                      "A kernel did not compile. One includes %s, which the cell lacks."
                          .formatted(header),
                      "Add nvcc to the workload's libraries, and give NVRTC -I%s. That needs CUDA 12 or later."
                          .formatted(HEADERS)));
    }
  }

  private static Stream<String> kernelsIn(ClassPath path) {
    return path.entries().stream()
        .flatMap(entry -> path.pathsIn(entry).stream())
        .filter(name -> name.endsWith(".cu") || name.endsWith(".cuh"));
  }

  private static Optional<String> first(Pattern pattern, String text) {
    return pattern.matcher(text).results().findFirst().map(match -> match.group(1));
  }
}
