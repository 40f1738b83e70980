package org.envmatrix.reproduce;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.envmatrix.Word;
import org.envmatrix.binary.Platform;
import org.envmatrix.binding.release.Release;
import org.envmatrix.compat.Environment;
import org.envmatrix.compat.Remedies;
import org.envmatrix.compat.Setup;
import org.envmatrix.cuda.CudaRelease;
import org.envmatrix.cuda.Version;
import org.envmatrix.image.plan.Fault;
import org.envmatrix.matrix.Axis;
import org.envmatrix.matrix.Cell;
import org.envmatrix.verdict.Cause;
import org.envmatrix.verdict.Fact;

/** Turns a diagnosis into cells that should fail in the same way, the most faithful first. */
final class Scenarios {
  private static final List<String> GLIBCS = List.of("2.17", "2.28", "2.34", "2.39");
  private static final List<String> JAVAS = List.of("8", "11", "17", "21", "25");

  private final Reporter reporter;
  private final AvailableCells available;
  private final boolean ownProgram;
  private final String java;

  /** Every release of the binding on every CUDA, the nearest to the reporter's first. */
  private final List<Setup> setups;

  Scenarios(Reporter reporter, AvailableCells available, boolean ownProgram) {
    this.reporter = reporter;
    this.available = available;
    this.ownProgram = ownProgram;
    java =
        reporter
            .java()
            .map(own -> atMost(JAVAS, own))
            .orElse(requireNonNull(Axis.JAVA.defaultValue()));
    List<Release> own = reporter.releases();
    Optional<String> wanted = reporter.wantedCuda();
    String anchor = reporter.env().get(Fact.CUDA).or(() -> wanted).orElse("12.6");
    setups =
        Stream.concat(
                own.stream(), reporter.table().releases(Platform.LINUX, reporter.part()).stream())
            .distinct()
            .flatMap(release -> CudaRelease.known().stream().map(cuda -> new Setup(release, cuda)))
            .sorted(
                Comparator.comparing((Setup setup) -> !own.contains(setup.release()))
                    .thenComparing(setup -> distance(setup.cuda().name(), anchor))
                    .thenComparing(
                        setup ->
                            distance(
                                setup.release().toolkits().builtFor(),
                                wanted.orElse(setup.cuda().name())))
                    .thenComparing(setup -> setup.release().version(), Version.ORDER.reversed()))
            .toList();
  }

  /** Empty where no cell can show the cause. */
  List<Scenario> list() throws IOException, InterruptedException {
    Cause cause = reporter.problem().cause();
    Optional<Fault> fault = Word.find(Fault.class, cause.word());
    if (!reporter.canBeShown()) {
      return List.of();
    }
    return switch (cause) {
      // If the reporter's own pair works, that is the answer, and no other pair is made to fail.
      case LIBRARY_VERSION_MISMATCH ->
          nearest(
              setup -> isOwn(setup) || (!setup.namesMatch() && leansAlike(setup)),
              setup -> withCudnn(setup, cell(setup, false)),
              this::cures);
      // The stub has every function of the driver, so a toolkit that lacks one may have to stand
      // in.
      case SYMBOL_MISSING ->
          both(
              nearest(
                  setup -> isOwn(setup) && setup.namesMatch(),
                  setup -> cell(setup, true),
                  this::cures),
              nearest(
                  setup -> setup.release().toolkits().incomplete().contains(setup.cuda().name()),
                  setup -> cell(setup, true),
                  this::cures));
      case GLIBC_TOO_OLD ->
          nearest(
              setup ->
                  suits(setup)
                      && !new Version(GLIBCS.get(0)).atLeast(setup.release().glibc())
                      && (reporter.releases().isEmpty()
                          || reporter.uses(setup.release().version())),
              setup ->
                  cell(setup, false).with(Axis.BASE, "glibc-" + justBelow(setup.release().glibc())),
              this::cures);
      case DRIVER_TOO_OLD, DRIVER_LIBRARY_MISMATCH -> List.of(); // A cell has its host's driver.
      // No other release is the cure for a program's own failure.
      case NOT_ENVIRONMENT ->
          ownProgram
              ? nearest(Scenarios::suits, setup -> cell(setup, false), broken -> List.of())
              : List.of();
      default -> fault.isPresent() ? injected(fault.get()) : ownProgram ? asItIs(cause) : List.of();
    };
  }

  private List<Scenario> injected(Fault fault) throws IOException, InterruptedException {
    // JCuda's driver API needs no toolkit, so the reporter's release serves even if its CUDA is
    // gone.
    boolean driverAlone =
        reporter.table().name().equals("jcuda")
            && (fault.needsGpu()
                || !(fault.ofToolkit() || ownProgram || !reporter.part().equals(Release.CORE)));
    return nearest(
        setup -> suits(setup) || (driverAlone && reporter.uses(setup.release().version())),
        setup ->
            (driverAlone ? cell(setup, false).with(Axis.WORKLOAD, "driver") : cell(setup, false))
                .with(Axis.FAULT, fault.word()),
        broken -> List.of(broken.with(Axis.FAULT, Fault.NONE.word())));
  }

  /** Causes that lie in the program: it runs as the reporter ran it, then with other versions. */
  private List<Scenario> asItIs(Cause cause) throws IOException, InterruptedException {
    return nearest(
        Scenarios::suits,
        setup -> cell(setup, false),
        broken ->
            cause == Cause.JAVA_TOO_OLD
                ? JAVAS.subList(JAVAS.indexOf(java) + 1, JAVAS.size()).stream()
                    .map(later -> broken.with(Axis.JAVA, later))
                    .toList()
                : setups.stream()
                    .filter(
                        s -> suits(s) && s.cuda().name().equals(s.release().toolkits().builtFor()))
                    .filter(s -> !s.release().version().equals(broken.version()))
                    .map(setup -> cell(setup, false))
                    .toList());
  }

  /** The changes that advice would offer to someone who had this cell, in its order. */
  private List<Cell> cures(Cell broken) {
    String glibc = broken.base().substring("glibc-".length());
    Environment env =
        Environment.UNKNOWN
            .with(Fact.BINDING, broken.binding())
            .with(Fact.BINDING_VERSION, broken.version())
            .withPart(reporter.part())
            .with(Fact.CUDA, broken.cuda())
            .with(Fact.GLIBC, glibc);
    return Remedies.setups(broken.cudnn().map(cudnn -> env.with(Fact.CUDNN, cudnn)).orElse(env))
        .stream()
        .filter(Scenarios::suits)
        .map(
            setup ->
                cell(setup, false)
                    .with(Axis.WORKLOAD, broken.workload())
                    .with(
                        Axis.BASE,
                        "glibc-" + atLeast(Version.later(glibc, setup.release().glibc()))))
        .filter(cure -> !cure.equals(broken))
        .toList();
  }

  private List<Scenario> nearest(
      Predicate<Setup> wanted, Function<Setup, Cell> toCell, Function<Cell, List<Cell>> fixes)
      throws IOException, InterruptedException {
    return available.first(setups.stream().filter(wanted).map(toCell).toList()).stream()
        .map(broken -> new Scenario(broken, fixes.apply(broken)))
        .toList();
  }

  /**
   * A failure at load needs no numbers, and old libraries can take minutes to start on a new GPU.
   */
  private Cell cell(Setup setup, boolean bindEverySymbol) {
    String link = reporter.part().equals(Release.CORE) ? "link" : "link-" + reporter.part();
    boolean linkOnly =
        bindEverySymbol
            || !link.equals("link")
            || reporter.env().system() == Environment.Os.WINDOWS;
    return Cell.of(setup.cuda().name(), setup.release().binding(), setup.release().version())
        .with(Axis.WORKLOAD, ownProgram ? Reproduction.PROGRAM : linkOnly ? link : "vector-add")
        .with(Axis.JAVA, java);
  }

  private Cell withCudnn(Setup setup, Cell cell) {
    return reporter
        .env()
        .get(Fact.CUDNN)
        .map(cudnn -> new Version(cudnn).major())
        .filter(
            major -> !setup.release().cudnn().isEmpty() && !major.equals(setup.release().cudnn()))
        .map(major -> cell.with(Axis.CUDNN, major))
        .orElse(cell);
  }

  private boolean isOwn(Setup setup) {
    return reporter.uses(setup.release().version())
        && reporter.cuda().equals(Optional.of(setup.cuda().name()));
  }

  /** Whether the binding is the newer of the two, as in the report, or the older. */
  private boolean leansAlike(Setup setup) {
    boolean newer = new Version(setup.release().toolkits().builtFor()).atLeast(setup.cuda().name());
    return reporter
        .wantedCuda()
        .flatMap(wanted -> reporter.cuda().map(cuda -> new Version(wanted).atLeast(cuda) == newer))
        .orElse(true);
  }

  /** By the tables. Only a run can confirm it. */
  private static boolean suits(Setup setup) {
    return setup.unmet(Environment.UNKNOWN).isEmpty();
  }

  /** In releases, since version numbers say little about how far apart two are. */
  private static long distance(String one, String other) {
    return Math.abs(place(one) - place(other));
  }

  private static long place(String cuda) {
    return CudaRelease.known().stream()
        .filter(known -> new Version(cuda).atLeast(known.name()))
        .count();
  }

  private static String atMost(List<String> versions, String limit) {
    return versions.stream()
        .filter(new Version(limit)::atLeast)
        .reduce((a, b) -> b)
        .orElse(versions.get(0));
  }

  private static String justBelow(String glibc) {
    return GLIBCS.get(Math.max(0, GLIBCS.indexOf(atLeast(glibc)) - 1));
  }

  private static String atLeast(String glibc) {
    return GLIBCS.stream()
        .filter(g -> new Version(g).atLeast(glibc))
        .findFirst()
        .orElse(GLIBCS.get(GLIBCS.size() - 1));
  }

  private static List<Scenario> both(List<Scenario> first, List<Scenario> second) {
    return Stream.concat(first.stream(), second.stream()).distinct().toList();
  }
}
