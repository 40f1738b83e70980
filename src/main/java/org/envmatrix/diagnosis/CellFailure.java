package org.envmatrix.diagnosis;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.envmatrix.binary.Platform;
import org.envmatrix.binding.Binding;
import org.envmatrix.binding.Bindings;
import org.envmatrix.binding.release.NativeName;
import org.envmatrix.binding.release.Release;
import org.envmatrix.compat.Environment;
import org.envmatrix.compat.Trait;
import org.envmatrix.compat.check.Checks;
import org.envmatrix.cuda.Version;
import org.envmatrix.diagnosis.text.Messages;
import org.envmatrix.diagnosis.text.PastedText;
import org.envmatrix.link.Library;
import org.envmatrix.link.LibraryFiles;
import org.envmatrix.matrix.Cell;
import org.envmatrix.verdict.Cause;
import org.envmatrix.verdict.Confidence;
import org.envmatrix.verdict.Explanation;
import org.envmatrix.verdict.Fact;
import org.envmatrix.verdict.Finding;
import org.envmatrix.verdict.Host;
import org.envmatrix.verdict.JarFinding;
import org.envmatrix.verdict.LoadFinding;
import org.envmatrix.verdict.LoadFinding.MissingFunctions;
import org.envmatrix.verdict.LoadFinding.MissingLibrary;
import org.envmatrix.verdict.LoadFinding.NotLoaded;

/**
 * Explains why a cell failed, from its axes, its host, its files and what was found. It never says
 * whether the cell failed, and it knows none of the messages that serve only pasted reports.
 */
public final class CellFailure {
  private static final int MOST_NAMES = 60;

  /**
   * What a cell is made of.
   *
   * @param natives the file names of the binding's natives in the jars
   * @param linked all that those lack, which is asked only for a release that no table has
   */
  public record Contents(
      LibraryFiles libraries,
      List<String> classPath,
      List<String> natives,
      Supplier<List<LoadFinding>> linked) {}

  private final Contents contents;
  private final Environment env;

  public CellFailure(Cell cell, Host host, Contents contents) {
    this.contents = contents;
    boolean gpu = host.gpu() != null && host.driver() != null;
    // Where the driver's file does not carry its version, as on WSL, the host has words for it.
    String driver = gpu ? Objects.toString(host.driver()) : "";
    env =
        Environment.UNKNOWN
            .with(Trait.INSPECTED, true)
            .with(Fact.OS, Platform.LINUX)
            .with(Fact.BITS, "64")
            .with(Fact.BINDING, cell.binding())
            .with(Fact.BINDING_VERSION, cell.version())
            .with(Fact.CUDA, new Version(cell.cuda()).release())
            .with(Fact.CUDNN, cell.cudnn().orElse(""))
            .with(Fact.JAVA, cell.java())
            .with(
                Fact.GLIBC,
                cell.base().startsWith("glibc-") ? cell.base().substring("glibc-".length()) : "")
            .with(Fact.GPU, gpu ? Objects.toString(host.gpu()) : "")
            .with(Fact.DRIVER, driver.matches("[\\d.]+") ? driver : "")
            .withJars(contents.classPath.stream().map(FilenameUtils::getName).toList());
  }

  /** What the loader, the JVM and CUDA say in a text of theirs. */
  public static List<Finding> read(String log) {
    Messages messages = Messages.ofCell();
    log.lines()
        .filter(line -> !line.startsWith("##envmatrix "))
        .forEach(line -> PastedText.pieces(line, messages));
    return messages.findings("");
  }

  /** For a finding that needs no other to be understood. */
  public Explanation explain(Finding finding) {
    return Checks.explain(env, finding).get(0);
  }

  /** The one that a program meets first. Empty if none of them shows a cause. */
  public Optional<Explanation> explain(List<? extends Finding> found) {
    List<Finding> findings = found.stream().map(this::located).toList();
    Environment using = Checks.withPart(env, findings);
    Optional<Explanation> first =
        Checks.of(using, findings).explanations().stream()
            .findFirst()
            .filter(one -> one.confidence() != Confidence.GUESS || one.cause() == Cause.CRASH);
    if (first.filter(one -> one.cause().stopsLoading()).isEmpty()) {
      return absentNative(findings).map(this::explain).or(() -> first);
    }
    return first.map(
        one ->
            one.cause().isOfALibrary() || one.cause() == Cause.SYMBOL_MISSING
                ? withAllLacking(one, findings, using)
                : one);
  }

  private Finding located(Finding finding) {
    return finding instanceof MissingLibrary missing ? contents.libraries.locate(missing) : finding;
  }

  /** A binding may say the same after any failure, so only what the jars hold can show this. */
  private Optional<Finding> absentNative(List<Finding> findings) {
    for (Finding finding : findings) {
      if (finding instanceof NotLoaded vague
          && NativeName.of(vague.name()).filter(this::isSilentAbout).isPresent()) {
        String file = "lib" + vague.name() + ".so";
        if (!vague.name().contains(".") && !contents.natives.contains(file)) {
          return Optional.of(
              new JarFinding.MissingNatives(
                  file,
                  "",
                  "",
                  List.of(),
                  contents.natives.stream()
                      .anyMatch(
                          other ->
                              NativeName.of(other)
                                  .filter(
                                      own ->
                                          Bindings.shipped()
                                              .get(own.binding())
                                              .own()
                                              .versionedNatives())
                                  .isEmpty()),
                  vague.quote()));
        }
      }
    }
    return Optional.empty();
  }

  /** A binding whose natives carry its version says so itself when its jars lack one. */
  private boolean isSilentAbout(NativeName own) {
    Bindings shipped = Bindings.shipped();
    Binding maker = shipped.get(own.binding());
    return !maker.own().versionedNatives()
        && shipped
            .find(env.binding())
            .filter(used -> used.equals(maker) || maker.isPartOf(used))
            .isPresent();
  }

  /** A loader stops at the first thing that it misses. The table or the linker knows the others. */
  private Explanation withAllLacking(Explanation first, List<Finding> findings, Environment using) {
    List<LoadFinding> tabled =
        using.releases().stream().flatMap(release -> byTheTable(release, using)).toList();
    List<LoadFinding> others = new ArrayList<>(loading(findings));
    others.addAll(using.releases().isEmpty() ? contents.linked.get() : tabled);

    Set<String> names = new LinkedHashSet<>();
    loading(first.findings()).forEach(finding -> names.addAll(finding.lacking()));
    int named = names.size();
    List<LoadFinding> further = new ArrayList<>();
    for (LoadFinding other : others) {
      if (names.addAll(other.lacking())) {
        further.add(other);
      }
    }
    String more = Explanation.some(names.stream().skip(named).toList(), MOST_NAMES);
    Explanation all = further.isEmpty() ? first : first.and("; also lacking: " + more, further);
    // No newer driver brings a function that the cell's CUDA lacks.
    boolean ofToolkit = tabled.stream().anyMatch(MissingFunctions.class::isInstance);
    return ofToolkit && first.cause() == Cause.SYMBOL_MISSING ? all.withoutDriver() : all;
  }

  /** The libraries that the cell has only in another version, and the functions that it lacks. */
  private Stream<LoadFinding> byTheTable(Release release, Environment using) {
    String cuda = env.get(Fact.CUDA).orElse("");
    List<String> functions =
        using.table().orElseThrow().lackingFunctions(release.version(), using.part(), cuda);
    return Stream.concat(
        release.libraries().stream()
            .filter(Library::isOfToolkit)
            .map(file -> contents.libraries.locate(new MissingLibrary(file, List.of())))
            .filter(missing -> !missing.otherVersions().isEmpty()),
        functions.isEmpty()
            ? Stream.empty()
            : Stream.of(new MissingFunctions("", functions, false, List.of(), "")));
  }

  private static List<LoadFinding> loading(List<Finding> findings) {
    return findings.stream()
        .filter(LoadFinding.class::isInstance)
        .map(LoadFinding.class::cast)
        .toList();
  }
}
