package org.envmatrix.compat;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.envmatrix.Word;
import org.envmatrix.binary.Platform;
import org.envmatrix.binding.release.BindingTable;
import org.envmatrix.binding.release.Release;
import org.envmatrix.cuda.Table;
import org.envmatrix.verdict.Unmet;
import org.jspecify.annotations.Nullable;

/**
 * Versions that work together on the given machine.
 *
 * @param findings why only part would work
 * @param notes what its makers' documentation adds, as sentences
 */
public record Combination(
    String binding,
    String version,
    String cuda,
    @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable String cudnn,
    Basis basis,
    @JsonIgnore List<Unmet> findings,
    @JsonIgnore List<String> notes) {
  public enum Basis implements Word {
    /** This release passed on this CUDA in a published run, though maybe on another GPU. */
    RAN,
    /** It follows from what the release needs. */
    DERIVED
  }

  private record Ran(String binding, String version, String cuda) {}

  private static final Set<Ran> RAN =
      Set.copyOf(Table.read(Combination.class, "ran.tsv", Ran.class));

  static Combination of(Setup setup, List<Unmet> caveats, Environment env) {
    Release release = setup.release();
    String cuda = setup.cuda().name();
    boolean ran =
        release.os().equals(Platform.LINUX)
            && RAN.contains(new Ran(release.binding(), release.version(), cuda));
    List<String> notes = new ArrayList<>();
    Optional<BindingTable> documented =
        BindingTable.of(release.binding()).filter(t -> !t.measured());
    if (documented.isPresent() && env.hasGpuBeforeTuring()) {
      notes.add("Its jars were not read, and may have no code for so old a GPU.");
    }
    documented.flatMap(table -> table.note(release.version())).ifPresent(notes::add);
    String cudnn = release.cudnn().isEmpty() ? null : release.cudnn();
    return new Combination(
        release.binding(),
        release.version(),
        cuda,
        cudnn,
        ran ? Basis.RAN : Basis.DERIVED,
        caveats,
        notes);
  }

  /** Null if all of it would work. */
  @JsonProperty
  public @Nullable String caveat() {
    return caveat(Unmet::evidence);
  }

  public @Nullable String caveat(Function<Unmet, String> words) {
    String caveat =
        Stream.concat(findings.stream().map(words), notes.stream()).collect(joining(" "));
    return caveat.isEmpty() ? null : caveat;
  }
}
