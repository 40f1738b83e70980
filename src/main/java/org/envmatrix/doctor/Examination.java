package org.envmatrix.doctor;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.envmatrix.binary.Binary;
import org.envmatrix.binary.Platform;
import org.envmatrix.compat.Environment;
import org.envmatrix.compat.Trait;
import org.envmatrix.cuda.CudaLibrary;
import org.envmatrix.cuda.Version;
import org.envmatrix.diagnosis.MachineReport;
import org.envmatrix.doctor.jars.JarContents;
import org.envmatrix.doctor.jars.ProgramNatives;
import org.envmatrix.doctor.loader.LinuxLoader;
import org.envmatrix.doctor.loader.Loader;
import org.envmatrix.doctor.loader.Obstacle;
import org.envmatrix.doctor.loader.WindowsLoader;
import org.envmatrix.doctor.machine.Gpus;
import org.envmatrix.doctor.machine.InstalledJava;
import org.envmatrix.doctor.machine.Library;
import org.envmatrix.doctor.machine.Machine;
import org.envmatrix.doctor.machine.SearchPath;
import org.envmatrix.doctor.machine.Toolkits;
import org.envmatrix.verdict.Cause;
import org.envmatrix.verdict.Explanation;
import org.envmatrix.verdict.Fact;

/** One look at a machine, with the natives of one platform. */
final class Examination {
  private final Machine machine;
  private final InstalledJava jvm;
  private final List<Path> given;
  private final SearchPath path;
  private final ProgramNatives natives;
  private final Toolkits toolkits;
  private final Loader loader;
  private final Gpus gpus;

  Examination(
      Machine machine, InstalledJava jvm, JarContents jars, Platform target, List<Path> given)
      throws InterruptedException {
    this.machine = machine;
    this.jvm = jvm;
    this.given = given;
    path = new SearchPath(machine, jvm, target, given);
    natives = new ProgramNatives(jars, target, path.files());
    toolkits = new Toolkits(machine, path, given);
    boolean bindNow = !machine.env().getOrDefault("LD_BIND_NOW", "").isEmpty();
    loader =
        target.windows()
            ? new WindowsLoader(path, natives.packed())
            : new LinuxLoader(path, natives.packed(), jvm, bindNow);
    gpus = path.foreign() ? Gpus.UNKNOWN : Gpus.of(machine);
  }

  Environment environment() {
    Map<Fact, String> facts = new EnumMap<>(Fact.class);
    facts.put(Fact.BITS, String.valueOf(path.target().bits()));
    toolkits.release().ifPresent(release -> facts.put(Fact.CUDA, release));
    path.files().stream()
        .filter(file -> Machine.name(file).contains("cudnn"))
        .flatMap(file -> CudaLibrary.of(Machine.name(file)).stream())
        .map(library -> new Version(library.version()).major())
        .filter(major -> !major.isEmpty())
        .findFirst()
        .ifPresent(major -> facts.put(Fact.CUDNN, major));
    Optional.ofNullable(gpus.driver()).ifPresent(driver -> facts.put(Fact.DRIVER, driver));
    gpus.names().stream().findFirst().ifPresent(gpu -> facts.put(Fact.GPU, gpu));
    loader
        .find("libc.so.6", List.of(), List.of(), new HashSet<>())
        .map(libc -> libc.binary() instanceof Binary.Elf elf ? elf.versions() : Set.<String>of())
        .flatMap(
            versions -> versions.stream().filter(v -> v.startsWith("GLIBC_2")).max(Version.ORDER))
        .ifPresent(version -> facts.put(Fact.GLIBC, version.substring("GLIBC_".length())));
    if (jvm.version() != null && jvm.platform().equals(path.target())) {
      facts.put(Fact.JAVA, jvm.version());
    }
    return natives.addTo(
        Environment.UNKNOWN
            .with(facts)
            .with(Trait.INSPECTED, true)
            .with(Trait.NO_NVIDIA, !path.replaced() && gpus.noCard(machine))
            .with(Trait.NOT_X86, !path.target().arch().startsWith("x86"))
            .with(Trait.CONTAINER, !path.foreign() && machine.isContainer()));
  }

  MachineReport report(boolean hasJars) {
    Environment env = environment();
    var loading = new LoadProblems(env, path, toolkits);
    List<Loader.Attempt> attempts = natives.roots().stream().map(loader::load).toList();
    Set<Obstacle> noDriver = new HashSet<>();
    String driverName = path.target().windows() ? "nvcuda.dll" : "libcuda.so.1";
    Optional<Path> driver =
        loader.find(driverName, List.of(), List.of(), noDriver).map(Library::file);

    List<Explanation> problems = new ArrayList<>(natives.problems(env));
    problems.addAll(
        loading.of(attempts.stream().filter(a -> !ProgramNatives.isOptional(a.root())).toList()));
    boolean saidAlready =
        problems.stream()
            .anyMatch(
                p ->
                    p.cause() == Cause.DRIVER_MISSING
                        || p.findings().stream()
                            .flatMap(f -> f.files().stream())
                            .anyMatch(file -> file.equalsIgnoreCase(driverName)));
    if (!path.replaced() && !path.foreign() && !saidAlready) {
      noDriver.forEach(
          obstacle -> problems.addAll(loading.of(obstacle, List.of("every CUDA program"))));
    }
    driver
        .filter(file -> given.stream().noneMatch(file::startsWith))
        .ifPresent(
            file ->
                problems.addAll(
                    new DriverCheck(machine, gpus, inUse(env, attempts)).problems(file)));

    List<String> notes = new ArrayList<>(List.of(place()));
    driver.ifPresent(file -> notes.add("The driver's library is " + Machine.real(file) + "."));
    notes.addAll(gpus.notes());
    notes.addAll(toolkits.notes());
    notes.addAll(natives.notes());
    notes.addAll(LoadNotes.of(attempts));
    List<String> questions =
        hasJars && (env.has(Fact.BINDING) || !attempts.isEmpty())
            ? List.of()
            : List.of(
                "Which jars does the program use? No natives were checked: name their jars with --jar.");

    return new MachineReport(env.facts(), notes, byRemedy(problems), questions);
  }

  /**
   * The toolkit and the GPU that the program would use. Natives that load with no installed toolkit
   * do not care which one there is. Without natives, or with several GPUs, it is an assumption.
   */
  private Environment inUse(Environment env, List<Loader.Attempt> attempts) {
    Environment used = env.with(Trait.ASSUMED, gpus.names().size() > 1);
    if (attempts.isEmpty()) {
      return env.has(Fact.CUDA) ? used.with(Trait.ASSUMED, true) : used;
    }
    boolean selfContained =
        attempts.stream()
            .filter(attempt -> !ProgramNatives.isOptional(attempt.root()))
            .allMatch(
                attempt ->
                    attempt.obstacles().isEmpty()
                        && attempt.found().stream()
                            .noneMatch(l -> l.file() != null && Library.isOfToolkit(l.name())));
    return selfContained ? used.without(Fact.CUDA) : used;
  }

  /** Troubles that one step cures are one cause. */
  private static List<Explanation> byRemedy(List<Explanation> problems) {
    Map<String, Explanation> merged = new LinkedHashMap<>();
    for (Explanation problem : new LinkedHashSet<>(problems)) {
      merged.merge(
          problem.cause() + problem.remedy(),
          problem,
          (a, b) -> a.and("; " + b.evidence(), b.findings()));
    }
    return List.copyOf(merged.values());
  }

  private String place() {
    return path.foreign()
        ? "This is a check of natives for %s, made on %s: it says nothing of a GPU."
            .formatted(path.target(), machine.platform().os())
        : "The JVM is in %s, and is for %s.".formatted(jvm.home(), jvm.platform());
  }
}
