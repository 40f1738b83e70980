package org.envmatrix.binding;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.envmatrix.matrix.BindingAxis;
import org.jspecify.annotations.Nullable;

/**
 * The recipe of a Java binding of CUDA.
 *
 * @param name the key of its axis, such as jcuda
 * @param title its name in a sentence, such as JCuda
 * @param core what every cell gets
 * @param parts what a cell gets with a library, by the library's name
 */
public record Binding(
    String name,
    String title,
    Versions versions,
    Part core,
    Map<String, Part> parts,
    Resolution resolution,
    Own own,
    Start start,
    Map<String, WorkloadRecipe> workloads,
    Roles roles) {

  /**
   * How build tools find its jars.
   *
   * @param transitive whether the dependencies of its artifacts come with them
   * @param gradleAdds dependencies that Maven finds by itself and Gradle does not
   */
  public record Resolution(boolean transitive, List<String> gradleAdds) {}

  /**
   * All that a cell's release replaces in a user's program.
   *
   * @param artifacts as GROUP:ARTIFACT
   * @param entries in a jar or folder that has the binding built in
   */
  public record Own(Globs artifacts, Globs entries) {}

  /**
   * What a JVM with this binding is started with.
   *
   * @param usualLibraries what a user's program gets if its classes show no use of the binding
   * @param switchOn a static method of each loader, called with true before a user's program
   */
  public record Start(
      List<String> jvmArgs,
      Map<String, String> env,
      List<String> usualLibraries,
      @Nullable String switchOn) {}

  /**
   * The releases that envmatrix uses for ends of its own.
   *
   * @param conflicting two whose classes do not go with another's natives, for a fault
   * @param probe the one that lists a container's GPUs, in the one recipe that has that job
   */
  public record Roles(List<String> conflicting, @Nullable String probe) {}

  /**
   * How a binding's versions are written.
   *
   * @param form names their parts, for use in the artifacts
   * @param listed all releases, where the repository cannot list them
   */
  public record Versions(Template form, String example, List<String> listed) {
    static final String WHOLE = "version";

    public boolean isWellFormed(String version) {
      return form.match(version).isPresent();
    }

    /** The whole version and its parts, by the names of their placeholders. */
    Map<String, String> split(String version) {
      Map<String, String> values = new HashMap<>(form.match(version).orElse(Map.of()));
      values.put(WHOLE, version);
      return values;
    }
  }

  public BindingAxis axis() {
    return new BindingAxis(
        name, title, versions::isWellFormed, versions.example(), List.copyOf(workloads.keySet()));
  }

  /** The jar that exists exactly if the release does. */
  public Coordinates mainArtifact(String version) {
    return Coordinates.parse(mainTemplate().fill(versions.split(version)));
  }

  /** The release of which this jar is the main artifact, if it is one. */
  public Optional<String> versionOf(String group, String artifact, String version) {
    Coordinates main = Coordinates.parse(mainTemplate().text());
    return new Template(String.join(":", main.group(), main.artifact(), main.version()))
        .match(group + ":" + artifact + ":" + version)
        .map(values -> values.getOrDefault(Versions.WHOLE, versions.form().fill(values)))
        .filter(versions::isWellFormed);
  }

  /** What a build file declares to use these libraries on Linux. */
  public List<Coordinates> dependencies(String version, Collection<String> libraries) {
    return partsFor(libraries).stream()
        .flatMap(part -> jars(part, version).stream())
        .distinct()
        .toList();
  }

  /** One part's jars in a release, without their dependencies. */
  public List<Coordinates> jars(Part part, String version) {
    return part.jars(versions.split(version));
  }

  /** The core, and then the part for each of these libraries and for those that they need. */
  public List<Part> partsFor(Collection<String> libraries) {
    return Stream.concat(
            Stream.of(core),
            withNeeded(libraries).stream().filter(parts::containsKey).map(parts::get))
        .toList();
  }

  /** These libraries, and after them all that the recipe says they or the core need. */
  public List<String> withNeeded(Collection<String> libraries) {
    List<String> all = new ArrayList<>(libraries);
    all.addAll(core.needs());
    for (int i = 0; i < all.size(); i++) {
      Part part = parts.get(all.get(i));
      if (part != null) {
        part.needs().stream().filter(needed -> !all.contains(needed)).forEach(all::add);
      }
    }
    return all.stream().distinct().toList();
  }

  /** The libraries that go with these classes, which are named as in {@code a.b.C}. */
  public List<String> librariesOf(Collection<String> classes) {
    return parts.entrySet().stream()
        .filter(
            part ->
                part.getValue().classes().stream()
                    .anyMatch(prefix -> classes.stream().anyMatch(name -> name.startsWith(prefix))))
        .map(Map.Entry::getKey)
        .toList();
  }

  /** The classes that load the natives of the core and of these libraries. */
  public List<String> loaders(Collection<String> libraries) {
    return partsFor(libraries).stream().flatMap(part -> part.loaders().stream()).toList();
  }

  /** The methods to call before a user's program that has these libraries, as CLASS#METHOD. */
  public List<String> switches(Collection<String> libraries) {
    return start.switchOn == null
        ? List.of()
        : loaders(libraries).stream().map(loader -> loader + "#" + start.switchOn).toList();
  }

  public boolean ownsArtifact(String group, String artifact) {
    return own.artifacts.test(group + ":" + artifact);
  }

  /** Takes a path in a jar, such as {@code jcuda/Pointer.class}. */
  public boolean ownsEntry(String path) {
    return own.entries.test(path);
  }

  private Template mainTemplate() {
    return core.artifacts().get(0).coordinates();
  }
}
