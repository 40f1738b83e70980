package org.envmatrix.binding.release;

import static java.util.Objects.requireNonNullElse;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.envmatrix.binding.Binding;
import org.envmatrix.binding.Bindings;

/**
 * What the file name of a binding's native library says, by the binding's recipe.
 *
 * @param name without prefix, version and platform
 * @param part {@link Release#CORE}, or the optional library that it binds, such as cublas
 * @param version empty where the name has none
 * @param platform such as linux-x86_64, or empty
 * @param library the one NVIDIA library that it binds, such as nvrtc; empty for one that uses many
 */
public record NativeName(
    String binding,
    String name,
    String part,
    String version,
    String platform,
    Optional<String> library) {
  private static final Pattern FILE =
      Pattern.compile(
          "(?:lib)?(?<name>\\w{1,50})"
              + "(?:-(?<version>\\d[\\w.]{1,20}?(?:-SNAPSHOT)?))?(?:-(?<platform>[a-z]{1,10}-\\w{1,10}))?"
              + "(?:\\.(?:so|dll|dylib|jnilib))?");

  /**
   * Knows the shipped bindings. The name may lack its prefix and suffix, as in a call of
   * System.loadLibrary.
   */
  public static Optional<NativeName> of(String fileName) {
    return FILE.matcher(fileName).matches() ? of(fileName, Bindings.shipped()) : Optional.empty();
  }

  public static Optional<NativeName> of(String fileName, Bindings bindings) {
    Matcher file = FILE.matcher(fileName);
    return file.matches()
        ? bindings.all().stream().flatMap(binding -> of(file, binding).stream()).findFirst()
        : Optional.empty();
  }

  private static Optional<NativeName> of(Matcher file, Binding binding) {
    String name = file.group("name");
    String version = requireNonNullElse(file.group("version"), "");
    String platform = requireNonNullElse(file.group("platform"), "").replace("apple", "macos");
    if (!binding.own().versionedNatives() && !(version + platform).isEmpty()) {
      return Optional.empty();
    }
    return binding
        .libraryBoundBy(name)
        .map(
            library ->
                new NativeName(
                    binding.name(),
                    name,
                    isUsual(binding, name) ? Release.CORE : library,
                    version,
                    platform,
                    Optional.of(library).filter(one -> !one.isEmpty())));
  }

  /** Whether it is of the core, or of a library that every program of the binding gets. */
  private static boolean isUsual(Binding binding, String name) {
    return binding.partsFor(binding.start().usualLibraries()).stream()
        .anyMatch(part -> binding.hasNative(part, name));
  }

  public boolean isCore() {
    return part.equals(Release.CORE);
  }
}
