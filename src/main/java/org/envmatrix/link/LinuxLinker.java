package org.envmatrix.link;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.envmatrix.binary.Binary;
import org.envmatrix.cuda.CudaLibrary;
import org.envmatrix.cuda.Version;
import org.envmatrix.verdict.LoadFinding;

/** glibc's loader, as ld.so(8) describes it. */
final class LinuxLinker extends Linker {

  private static final Pattern JAVA_SYMBOL = Pattern.compile("J(NI|VM|NU|AWT)_.*");

  /** A library, with the RPATH of all that led to it. */
  private record Loaded(Library library, List<Path> rpath) {
    static Loaded after(List<Path> inherited, Library library) {
      return new Loaded(
          library, Stream.concat(library.rpath().stream(), inherited.stream()).toList());
    }
  }

  LinuxLinker(LibrarySource source, List<Library> packed, Library root) {
    super(source, packed, root);
  }

  @Override
  Link load() {
    Library root = link.root();
    List<Loaded> loaded = new ArrayList<>(List.of(Loaded.after(source.launcherPath(), root)));
    Set<String> asked = new HashSet<>(Set.of(root.name()));
    Set<String> unread = new HashSet<>();
    for (int i = 0; i < loaded.size(); i++) {
      Loaded user = loaded.get(i);
      for (String name : user.library().binary().needed()) {
        if (asked.add(name)) {
          open(name, user)
              .ifPresentOrElse(
                  library -> loaded.add(Loaded.after(user.rpath(), library)),
                  () -> unread.add(name));
        }
      }
    }
    List<Library> scope = loaded.stream().map(Loaded::library).toList();
    allowForRenaming(scope);
    scope.forEach(user -> checkVersions(user, scope));
    checkSymbols(scope, unread);
    return link;
  }

  /** A binding loads its libx.so first, which then answers to its own name, libx.so.1. */
  @Override
  boolean answersTo(Library library, String name) {
    return library.name().equals(name) || elf(library).soname().equals(name);
  }

  private Optional<Library> open(String name, Loaded user) {
    if (Library.isOfJava(name)) {
      link.unseen().add(name);
      return Optional.empty();
    }
    List<Path> rpath = elf(user.library()).runpath().isEmpty() ? user.rpath() : List.of();
    return open(name, rpath, user.library().runpath());
  }

  /**
   * A program may unpack a library under a second name. So if a native misses one library, and all
   * that it still wants lies in the jars, reading cannot tell that the load fails.
   */
  private void allowForRenaming(List<Library> scope) {
    if (link.findings().size() != 1
        || !(link.findings().iterator().next() instanceof LoadFinding.MissingLibrary missing)
        || CudaLibrary.of(missing.name()).isPresent()
        || !missing.offPath().isEmpty()
        || !link.root().binary().needed().contains(missing.name())) {
      return;
    }
    List<String> wanted =
        elf(link.root()).imports().keySet().stream()
            .filter(symbol -> !JAVA_SYMBOL.matcher(symbol).matches() && !exports(scope, symbol))
            .toList();
    String stem = StringUtils.substringBefore(missing.name(), ".so") + ".so";
    List<Library> others = packed.stream().filter(one -> !one.name().startsWith(stem)).toList();
    if (!wanted.isEmpty() && wanted.stream().allMatch(symbol -> exports(others, symbol))) {
      link.findings().clear();
      link.unseen().add(missing.name());
    }
  }

  /** Of a library that has no versions at all, the loader only warns. */
  private void checkVersions(Library user, List<Library> scope) {
    for (Library other : scope) {
      Set<String> has = elf(other).versions();
      elf(user).neededVersions().getOrDefault(other.name(), Set.of()).stream()
          .filter(version -> !has.isEmpty() && !has.contains(version))
          .max(Version.ORDER)
          .map(version -> new LoadFinding.MissingVersion(other.toString(), version, List.of(), ""))
          .ifPresent(link.findings()::add);
    }
  }

  /**
   * ELF does not say where a symbol is to come from, so any may lie in a library that was not read.
   * Only CUDA's begin with their library's name. The others may also come from a library in the
   * jars that the program has loaded for all to see.
   */
  private void checkSymbols(List<Library> scope, Set<String> unread) {
    List<Library> inSight = Stream.concat(scope.stream(), source.preloaded().stream()).toList();
    boolean seesAll = source.showsSystem() && unread.isEmpty() && link.findings().isEmpty();
    Map<String, Library> ofCuda = new HashMap<>();
    inSight.forEach(
        library ->
            functionsOf(library.name()).ifPresent(name -> ofCuda.putIfAbsent(name, library)));
    unread.forEach(file -> functionsOf(file).ifPresent(ofCuda::remove));

    for (Library user : scope) {
      Map<String, Boolean> imports = elf(user).imports();
      Map<String, List<String>> missing = new LinkedHashMap<>();
      for (String symbol : imports.keySet()) {
        Optional<String> expected =
            CudaLibrary.offering(symbol).map(ofCuda::get).map(Library::toString);
        boolean judged =
            expected.isPresent()
                || (seesAll && !JAVA_SYMBOL.matcher(symbol).matches() && !exports(packed, symbol));
        if (judged && !exports(inSight, symbol)) {
          missing.computeIfAbsent(expected.orElse(""), unused -> new ArrayList<>()).add(symbol);
        }
      }
      missing.forEach(
          (library, names) -> {
            boolean lazy =
                !source.bindsNow()
                    && names.stream().allMatch(name -> imports.getOrDefault(name, false));
            link.findings()
                .add(new LoadFinding.MissingFunctions(library, names, lazy, List.of(), ""));
          });
    }
  }

  private static boolean exports(List<Library> libraries, String symbol) {
    return libraries.stream().anyMatch(library -> elf(library).exports().contains(symbol));
  }

  private static Optional<String> functionsOf(String file) {
    return CudaLibrary.of(file).map(CudaLibrary::functionsOf);
  }

  private static Binary.Elf elf(Library library) {
    return (Binary.Elf) library.binary();
  }
}
