package org.envmatrix.diagnosis;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.envmatrix.binary.Platform;
import org.envmatrix.binding.release.Release;
import org.envmatrix.compat.Environment;
import org.envmatrix.compat.Fact;
import org.envmatrix.compat.Installation;
import org.envmatrix.compat.Problem;
import org.envmatrix.compat.check.Checks;
import org.envmatrix.compat.check.Symptom;
import org.envmatrix.cuda.CudaLibrary;
import org.envmatrix.cuda.Version;
import org.envmatrix.diagnosis.text.Messages;
import org.envmatrix.diagnosis.text.PastedText;
import org.envmatrix.matrix.Cell;
import org.envmatrix.verdict.Cause;
import org.envmatrix.verdict.Confidence;
import org.envmatrix.verdict.Explanation;
import org.envmatrix.verdict.Host;

/**
 * Explains why a cell failed, from its axes, its host, its files and its log. It never says whether
 * the cell failed, and it knows none of the messages that serve only pasted reports.
 */
public final class CellFailure {
  private static final int MOST_NAMES = 60;

  private final Cell cell;
  private final Installation files;
  private final Environment env;

  public CellFailure(Cell cell, Host host, Installation files) {
    this.cell = cell;
    this.files = files;
    Map<Fact, String> facts = new EnumMap<>(Fact.class);
    facts.put(Fact.OS, Platform.LINUX);
    facts.put(Fact.BITS, "64");
    facts.put(Fact.BINDING, cell.binding());
    facts.put(Fact.BINDING_VERSION, cell.version());
    facts.put(Fact.CUDA, new Version(cell.cuda()).release());
    facts.put(Fact.JAVA, cell.java());
    cell.cudnn().ifPresent(cudnn -> facts.put(Fact.CUDNN, cudnn));
    if (cell.base().startsWith("glibc-")) {
      facts.put(Fact.GLIBC, cell.base().substring("glibc-".length()));
    }
    if (host.gpu() != null && host.driver() != null) {
      facts.put(Fact.GPU, host.gpu());
      facts.put(Fact.DRIVER, host.driver());
    }
    env = new Environment(facts, facts.keySet(), files, null);
  }

  /** Empty if the log has no message that shows a cause. */
  public Optional<Explanation> explain(String log) {
    return explain(log, List.of());
  }

  /** Also names these libraries and functions as lacking, for a release that no table has. */
  public Optional<Explanation> explain(String log, Collection<String> lacking) {
    Messages.Found found = read(log);
    Environment using = Checks.withPart(env, found.symptoms());
    return Checks.of(using, found.symptoms(), found.problems()).problems().stream()
        .findFirst()
        .filter(first -> first.confidence() != Confidence.GUESS || first.cause() == Cause.CRASH)
        .map(
            first ->
                new Explanation(
                    first.cause(),
                    first.evidence() + alsoLacking(first, found, using, lacking),
                    first.remedy(),
                    first.cause() == Cause.SYMBOL_MISSING && !lackingFunctions(using).isEmpty()
                        ? null
                        : first.needsDriver()));
  }

  /** Whether the loader stopped at one lack, and no table of this release knows the others. */
  public boolean mayLackMore(Explanation finding) {
    return isALack(finding.cause()) && env.releases().isEmpty();
  }

  private static boolean isALack(Cause cause) {
    return cause.compareTo(Cause.SYMBOL_MISSING) <= 0;
  }

  private static Messages.Found read(String log) {
    Messages messages = Messages.ofCell();
    log.lines()
        .filter(line -> !line.startsWith("##envmatrix "))
        .forEach(line -> PastedText.pieces(line, messages));
    return messages.found();
  }

  /** A loader stops at the first thing that it misses. The release's table knows the others. */
  private String alsoLacking(
      Problem first, Messages.Found found, Environment using, Collection<String> lacking) {
    if (!isALack(first.cause())) {
      return "";
    }
    Set<String> names = new LinkedHashSet<>();
    found.symptoms().stream()
        .filter(
            s ->
                s.kind() == Symptom.Kind.LIBRARY_NOT_FOUND
                    || s.kind() == Symptom.Kind.FUNCTION_NOT_FOUND)
        .forEach(symptom -> names.add(symptom.subject()));
    names.addAll(lacking);
    for (Release release : using.releases()) {
      release.libraries().stream()
          .filter(
              file ->
                  CudaLibrary.of(file)
                      .filter(l -> !l.isDriver() && files.hasOnlyAnother(l))
                      .isPresent())
          .forEach(names::add);
    }
    names.addAll(lackingFunctions(using));
    Stream.of(first.evidence().split("[ :/]")).forEach(names::remove);
    String more = names.size() > MOST_NAMES ? " and " + (names.size() - MOST_NAMES) + " more" : "";
    return names.isEmpty()
        ? ""
        : names.stream().limit(MOST_NAMES).collect(joining(", ", "; also lacking: ", more));
  }

  /** Those that the cell's CUDA lacks, which no newer driver would bring. */
  private List<String> lackingFunctions(Environment using) {
    List<String> names = new ArrayList<>();
    for (Release release : using.releases()) {
      names.addAll(
          using
              .table()
              .orElseThrow()
              .lackingFunctions(release.version(), using.part(), cell.cuda()));
    }
    return names;
  }
}
