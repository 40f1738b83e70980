package org.envmatrix.project.starter;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.envmatrix.Groups;
import org.envmatrix.binding.Bindings;
import org.envmatrix.cuda.CudaLibrary;
import org.envmatrix.link.Library;
import org.envmatrix.link.ShippedNative;
import org.envmatrix.matrix.DeclaredJar;
import org.envmatrix.project.classes.ClassPath;
import org.envmatrix.project.classes.NativeUse;
import org.envmatrix.project.classes.ProgramUse;
import org.envmatrix.project.shipped.BootJar;
import org.envmatrix.project.shipped.CudaUse;
import org.envmatrix.project.shipped.Shipment;
import org.envmatrix.project.shipped.UsedBinding;
import org.envmatrix.storage.Cache;

/** What shows that the programs on some class paths use CUDA, and which releases they ask for. */
final class CudaSigns {
  private final Bindings recipes;
  private final Cache cache;
  private final Set<UsedBinding> bindings = new LinkedHashSet<>();
  private final Set<String> found = new LinkedHashSet<>();
  private final Set<String> files = new TreeSet<>();

  CudaSigns(Bindings recipes, Cache cache) {
    this.recipes = recipes;
    this.cache = cache;
  }

  /** One class path. */
  final class Within implements Closeable {
    final ClassPath classes;
    private final Shipment shipment;
    private final CudaUse cuda;

    /** The natives that lie in one jar with some for CUDA, which they may well lead to. */
    private final List<ShippedNative> relevant = new ArrayList<>();

    /**
     * @param data further folders, in which natives may lie
     */
    Within(List<Path> entries, Map<Path, DeclaredJar> declared, List<Path> data)
        throws IOException {
      shipment = new Shipment(entries, declared, recipes, cache);
      List<ShippedNative> all =
          shipment.natives(data).values().stream().flatMap(List::stream).toList();
      cuda = new CudaUse(shipment.bindings(), all);
      classes = ClassPath.hidingInJars(entries, shipment.entriesOfBindings());
      bindings.addAll(shipment.bindings());
      shipment
          .bindings()
          .forEach(used -> found.add((used.binding().title() + " " + used.version()).strip()));
      Groups.of(all, one -> one.packed().jar())
          .forEach(
              (jar, held) -> {
                if (held.stream()
                    .anyMatch(one -> one.packed().usesCuda() || !one.library().named().isEmpty())) {
                  relevant.addAll(held);
                  if (shipment.bindingOf(held).isEmpty()) {
                    found.add(jar);
                  }
                }
              });
      files.addAll(cuda.files(List.of(), List.of()));
    }

    /** Whether a main class is seen to get to CUDA. */
    boolean isUsedBy(String main) throws IOException {
      return note(BootJar.useOf(classes, List.of(), main, cache));
    }

    void noteTests(List<String> tests) {
      note(ProgramUse.ofTests(classes, List.of(), tests));
    }

    private boolean note(ProgramUse use) {
      NativeUse natives = use.natives();
      List<String> opened =
          natives.files().stream().filter(file -> CudaLibrary.of(file).isPresent()).toList();
      if (relevant.isEmpty() && cuda.bindings().isEmpty() && !opened.isEmpty()) {
        found.add("code that opens CUDA's libraries");
        files.addAll(opened);
      }
      files.addAll(cuda.files(shipment.librariesFor(use, List.of()), List.of()));
      return !opened.isEmpty()
          || cuda.bindings().stream()
              .anyMatch(used -> use.outside().stream().anyMatch(used::offers))
          || relevant.stream()
              .anyMatch(
                  one ->
                      !Collections.disjoint(one.classes(), natives.classes())
                          || natives.files().stream().anyMatch(one::answersTo));
    }

    @Override
    public void close() {
      classes.close();
    }
  }

  /** Each in a few words. None if nothing here uses CUDA. */
  List<String> found() {
    return List.copyOf(found);
  }

  List<UsedBinding> bindings() {
    return List.copyOf(bindings);
  }

  /** The toolkit's libraries that are asked for. */
  List<String> toolkitFiles() {
    return files.stream().filter(Library::isOfToolkit).toList();
  }
}
