package org.envmatrix.link;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Works out what a system's loader would do with one native, by reading alone. */
public abstract sealed class Linker permits LinuxLinker, WindowsLinker {
  final LibrarySource source;
  final Link link;
  final List<Library> packed;

  Linker(LibrarySource source, List<Library> packed, Library root) {
    this.source = source;
    this.packed = packed;
    link = new Link(root);
  }

  /**
   * Natives for another platform are passed over, as the program would pass them over.
   *
   * @param packed the libraries in the jars, from which their bindings unpack them side by side
   */
  public static List<Link> link(List<Library> natives, List<Library> packed, LibrarySource source) {
    List<Library> usable =
        packed.stream().filter(library -> library.isFor(source.platform())).toList();
    return natives.stream()
        .filter(root -> root.isFor(source.platform()))
        .map(
            root ->
                source.platform().windows()
                    ? new WindowsLinker(source, usable, root).load()
                    : new LinuxLinker(source, usable, root).load())
        .toList();
  }

  abstract Link load();

  /** Whether a library that is loaded already serves a native that asks for this name. */
  abstract boolean answersTo(Library library, String name);

  /** Notes in the link what the search comes to. */
  Optional<Library> open(String name, List<Path> rpath, List<Path> runpath) {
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
}
