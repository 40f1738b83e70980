package org.envmatrix.project.shipped;

import com.fasterxml.jackson.core.type.TypeReference;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.envmatrix.binding.Binding;
import org.envmatrix.binding.Bindings;
import org.envmatrix.binding.Coordinates;
import org.envmatrix.link.JarBindings;
import org.envmatrix.link.JarWalk;
import org.envmatrix.link.PackedNative;
import org.envmatrix.storage.Cache;
import org.envmatrix.storage.Memo;

/**
 * What the names in a jar show. Bindings go by their names.
 *
 * @param artifacts what it is and holds, by its own word
 * @param withEntries the bindings that own some of the files which it puts on the class path
 * @param withNatives those of which it has natives, also in an inner jar
 * @param hasNatives whether it has any
 */
record JarSigns(
    List<Coordinates> artifacts,
    Set<String> withEntries,
    Set<String> withNatives,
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
    Set<String> natives = new HashSet<>();
    JarWalk.deep(
        jar,
        entry -> {
          held.visit(entry);
          if (PackedNative.isNative(entry)) {
            natives.add(entry.path());
          }
          for (Binding binding : bindings.all()) {
            if (jar.endsWith(entry.jar()) && binding.ownsEntry(entry.path())) {
              withEntries.add(binding.name());
            }
          }
        },
        damaged -> {});
    return new JarSigns(held.artifacts(), withEntries, held.withNatives(), !natives.isEmpty());
  }
}
