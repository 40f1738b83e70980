package org.envmatrix.link;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Works out what a system's loader would do with a native, by reading alone. */
public abstract sealed class Linker permits LinuxLinker, WindowsLinker {
  final LibrarySource source;
  private final List<Library> packed;

  Linker(LibrarySource source, List<Library> packed) {
    this.source = source;
    this.packed = packed.stream().filter(this::isForThisPlatform).toList();
  }

  /** The packed libraries lie in the jars, from which their bindings unpack them side by side. */
  public static Linker of(LibrarySource source, List<Library> packed) {
    return source.platform().windows()
        ? new WindowsLinker(source, packed)
        : new LinuxLinker(source, packed);
  }

  /** Natives for another platform are passed over, as the program would pass them over. */
  public List<Link> link(List<Library> natives) {
    return natives.stream().filter(this::isForThisPlatform).map(this::link).toList();
  }

  abstract Link link(Library root);

  /** Whether a library that is loaded already serves a native that asks for this name. */
  abstract boolean answersTo(Library library, String name);

  /** Notes in the link what the search comes to. */
  Optional<Library> open(String name, List<Path> rpath, List<Path> runpath, Link link) {
    LibrarySource.Answer answer =
        packed.stream()
            .filter(library -> answersTo(library, name))
            .findFirst()
            .map(LibrarySource.Answer::found)
            .orElseGet(() -> source.find(name, rpath, runpath));
    if (answer.library() != null) {
      link.found().add(answer.library());
    } else if (answer.finding() != null) {
      link.findings().add(answer.finding());
    } else {
      link.unseen().add(name);
    }
    return Optional.ofNullable(answer.library());
  }

  private boolean isForThisPlatform(Library library) {
    return source.platform().loads(library.binary().platform());
  }
}
