package org.envmatrix.binding;

import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What a binding has for one library, or for every cell.
 *
 * @param classes how the names of its Java classes begin
 * @param loaders the classes that load its natives when they are initialised
 * @param natives the file names of its Linux natives. A cell gets the libraries that they import.
 * @param needs libraries that no import shows: those that are opened later, and other parts
 */
public record Part(
    List<Artifact> artifacts,
    List<String> classes,
    List<String> loaders,
    Globs natives,
    List<String> needs) {
  static final List<String> EVERY_NATIVE = List.of("*");
  static final Part NONE =
      new Part(List.of(), List.of(), List.of(), new Globs(List.of()), List.of());

  /** Maven coordinates with placeholders, and the releases that have this jar. */
  public record Artifact(Template coordinates, Map<String, String> when) {}

  /** Its jars in one release, whose version is given in its parts. */
  List<Coordinates> jars(Map<String, String> version) {
    return artifacts.stream()
        .filter(artifact -> Bounds.hold(artifact.when(), version))
        .map(artifact -> Coordinates.parse(artifact.coordinates().fill(version)))
        .toList();
  }

  /** Jars that one of the known parts has bring that part's loaders with them. */
  Part withArtifacts(List<Artifact> others, Collection<Part> known) {
    Stream<String> theirs =
        known.stream()
            .filter(part -> !Collections.disjoint(part.artifacts, others))
            .flatMap(part -> part.loaders.stream());
    return new Part(
        others,
        classes,
        Stream.concat(loaders.stream(), theirs).distinct().toList(),
        natives,
        needs);
  }
}
