package org.envmatrix.project.shipped;

import com.fasterxml.jackson.core.type.TypeReference;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.commons.io.FilenameUtils;
import org.envmatrix.binding.Binding;
import org.envmatrix.binding.Bindings;
import org.envmatrix.binding.Coordinates;
import org.envmatrix.binding.release.NativeName;
import org.envmatrix.link.JarBindings;
import org.envmatrix.link.JarWalk;
import org.envmatrix.link.PackedNative;
import org.envmatrix.storage.Cache;
import org.envmatrix.storage.Json;
import org.envmatrix.storage.Memo;
import org.envmatrix.storage.Sha256;

/**
 * What the names in a jar show. Bindings go by their names.
 *
 * @param artifacts what it is and holds, by its own word
 * @param withEntries the bindings that own some of the files which it puts on the class path
 * @param withNatives those of which it has natives, also in an inner jar, each with the version in
 *     their names or else a digest of them
 * @param hasNatives whether it has any
 */
record JarSigns(
    List<Coordinates> artifacts,
    Set<String> withEntries,
    Map<String, String> withNatives,
    boolean hasNatives) {

  static JarSigns of(Path jar, String sha256, Bindings bindings, Cache cache) throws IOException {
    List<Object> recipes =
        bindings.all().stream()
            .<Object>map(
                one ->
                    List.of(
                        one.name(),
                        one.own().artifacts().globs(),
                        one.own().entries().globs(),
                        one.core().natives().globs()))
            .toList();
    return new Memo(cache)
        .get(
            List.of("jar signs", sha256, "" + jar.getFileName(), recipes),
            new TypeReference<>() {},
            () -> read(jar, bindings));
  }

  private static JarSigns read(Path jar, Bindings bindings) throws IOException {
    var held = new JarBindings(bindings);
    Set<String> withEntries = new TreeSet<>();
    Map<String, Long> natives = new TreeMap<>();
    JarWalk.deep(
        jar,
        entry -> {
          held.visit(entry);
          if (PackedNative.isNative(entry)) {
            natives.put(entry.path(), JarBindings.checksum(entry));
          }
          for (Binding binding : bindings.all()) {
            if (jar.endsWith(entry.jar()) && binding.ownsEntry(entry.path())) {
              withEntries.add(binding.name());
            }
          }
        },
        damaged -> {});
    return new JarSigns(
        held.artifacts(), withEntries, releases(natives, bindings), !natives.isEmpty());
  }

  /** Takes the checksums of natives by their paths. */
  private static Map<String, String> releases(Map<String, Long> natives, Bindings bindings) {
    Map<String, String> releases = new TreeMap<>();
    Map<String, List<Long>> checksums = new TreeMap<>();
    natives.forEach(
        (path, checksum) ->
            NativeName.of(FilenameUtils.getName(path), bindings)
                .ifPresent(
                    own -> {
                      checksums
                          .computeIfAbsent(own.binding(), name -> new ArrayList<>())
                          .add(checksum);
                      if (!own.version().isEmpty()) {
                        releases.putIfAbsent(own.binding(), own.version());
                      }
                    }));
    checksums.forEach(
        (name, all) ->
            releases.putIfAbsent(
                name, UsedBinding.UNNAMED + Sha256.of(Json.bytes(all)).substring(0, 8)));
    return releases;
  }
}
