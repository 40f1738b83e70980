package org.envmatrix.tables;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.envmatrix.binary.Binary;
import org.envmatrix.binary.Platform;
import org.envmatrix.cuda.CudaLibrary;
import org.envmatrix.link.Library;
import org.envmatrix.link.LibrarySource;
import org.envmatrix.link.Link;
import org.envmatrix.link.Linker;

/**
 * A CUDA release as the linker's source, by the functions that were noted of its Linux packages.
 * They stand for those of Windows too.
 */
record NotedToolkit(Toolkits toolkits, String cuda, Platform platform) implements LibrarySource {
  /** The functions that these natives lack. Empty unless every library that they call was read. */
  Optional<Set<String>> lacking(List<Library> natives, Set<String> imports) {
    boolean read =
        imports.stream()
            .flatMap(function -> CudaLibrary.offering(function).stream())
            .filter(
                library ->
                    Toolkits.PACKAGES.containsKey(library) && !library.equals(Toolkits.DRIVER))
            .allMatch(library -> toolkits.functions(library, cuda).isPresent());
    Set<String> lacking = new TreeSet<>();
    for (Link link : Linker.link(natives, List.of(), this)) {
      link.findings().forEach(finding -> lacking.addAll(finding.lacking()));
    }
    return read ? Optional.of(lacking) : Optional.empty();
  }

  /** Whether the name's version is this release's is not asked here. */
  @Override
  public Answer find(String name, List<Path> rpath, List<Path> runpath) {
    return CudaLibrary.of(name)
        .filter(library -> !library.isDriver())
        .flatMap(library -> toolkits.functions(library.functionsOf(), cuda))
        .map(functions -> Answer.found(new Library(name, null, offering(functions))))
        .orElse(Answer.UNSEEN);
  }

  /** The notes do not say which of its libraries load each other, so all of them count. */
  @Override
  public List<Library> preloaded() {
    return Toolkits.PACKAGES.keySet().stream()
        .flatMap(
            library ->
                Stream.ofNullable(find("lib" + library + ".so", List.of(), List.of()).library()))
        .toList();
  }

  private Binary offering(Set<String> functions) {
    return platform.windows()
        ? new Binary.Pe(
            platform,
            Map.of(),
            functions.stream().collect(Collectors.toMap(name -> name, name -> "")))
        : new Binary.Elf(
            platform, "", List.of(), List.of(), List.of(), Map.of(), functions, Map.of(), Set.of());
  }
}
