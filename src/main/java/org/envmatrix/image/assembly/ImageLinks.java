package org.envmatrix.image.assembly;

import com.fasterxml.jackson.core.type.TypeReference;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.FilenameUtils;
import org.envmatrix.binary.Binary;
import org.envmatrix.binary.Platform;
import org.envmatrix.cuda.CudaLibrary;
import org.envmatrix.image.layer.Layer;
import org.envmatrix.image.layer.LayerFile;
import org.envmatrix.image.oci.BaseImage;
import org.envmatrix.image.plan.NativeFile;
import org.envmatrix.link.JarWalk;
import org.envmatrix.link.Library;
import org.envmatrix.link.LibrarySource;
import org.envmatrix.link.Link;
import org.envmatrix.link.Linker;
import org.envmatrix.link.PackedNative;
import org.envmatrix.storage.Cache;
import org.envmatrix.storage.Memo;
import org.envmatrix.storage.Scratch;
import org.envmatrix.verdict.LoadFinding;

/** Links a cell's natives against the libraries of CUDA on its path. */
public final class ImageLinks implements LibrarySource {
  private final Build build;
  private final Map<String, Path> onPath = new HashMap<>();
  private final Map<String, Answer> answers = new HashMap<>();

  private ImageLinks(Build build) {
    this.build = build;
    for (Layer layer : build.image().layers()) {
      for (LayerFile file : layer.files()) {
        if (build.program().jvm().libraryPath().contains("/" + Path.of(file.path()).getParent())) {
          onPath.putIfAbsent(FilenameUtils.getName(file.path()), layer.root().resolve(file.path()));
        }
      }
    }
  }

  /**
   * All that they lack, of the toolkit and of the stub driver. The loader stops at the first. It is
   * worked out once for each image.
   */
  public static List<LoadFinding> findings(Build build, Cache cache) throws IOException {
    var image = new ImageLinks(build);
    List<?> question =
        List.of(
            "links",
            build.image().digest(),
            build.program().jvm().libraryPath(),
            image.bindsNow(),
            build.natives());
    return new Memo(cache).get(question, new TypeReference<>() {}, () -> image.link(cache));
  }

  @Override
  public Platform platform() {
    return Platform.LINUX_X86_64;
  }

  @Override
  public boolean bindsNow() {
    return !build.program().jvm().env().getOrDefault("LD_BIND_NOW", "").isEmpty();
  }

  /** The folders that a native names are those of the machine that built it, and no cell's. */
  @Override
  public Answer find(String name, List<Path> rpath, List<Path> runpath) {
    return CudaLibrary.of(name).isEmpty()
        ? Answer.UNSEEN
        : answers.computeIfAbsent(name, this::read);
  }

  /** The host brings a real driver, and a base image's libraries lie in the engine. */
  private Answer read(String name) {
    Path file = onPath.get(name);
    if (file == null) {
      BaseImage base = build.image().base();
      boolean inBase =
          base != null && base.libraries().stream().anyMatch(path -> path.endsWith("/" + name));
      return inBase || !Library.isOfToolkit(name)
          ? Answer.UNSEEN
          : Answer.failed(new LoadFinding.MissingLibrary(name, List.of()));
    }
    try {
      return Binary.read(file) instanceof Binary.Elf elf
          ? Answer.found(new Library(name, null, elf))
          : Answer.UNSEEN;
    } catch (IOException notALibrary) {
      return Answer.UNSEEN;
    }
  }

  private List<LoadFinding> link(Cache cache) throws IOException {
    List<Library> natives = new ArrayList<>();
    for (NativeFile file : build.natives()) {
      natives.addAll(stored(file, cache));
    }
    return Link.findings(Linker.link(natives, natives, this), Library::name).stream()
        .filter(finding -> !finding.lacking().isEmpty())
        .toList();
  }

  /** A native can take seconds to extract, and many images share it. None if it is damaged. */
  private List<Library> stored(NativeFile file, Cache cache) throws IOException {
    String path = file.jar().replaceFirst("^/", "");
    for (Layer layer : build.image().layers()) {
      if (layer.files().stream()
          .anyMatch(held -> held.link() == null && held.path().equals(path))) {
        return new Memo(cache)
            .get(
                List.of("native", layer.digest(), file),
                new TypeReference<>() {},
                () -> extract(layer.root().resolve(path), file.entry(), cache));
      }
    }
    return List.of();
  }

  private static List<Library> extract(Path jar, String path, Cache cache) throws IOException {
    List<Library> found = new ArrayList<>();
    try (Scratch scratch = cache.scratch()) {
      JarWalk.flat(
          jar,
          entry -> {
            if (entry.path().equals(path)) {
              Optional.ofNullable(PackedNative.read(entry, any -> true, scratch.path()).library())
                  .ifPresent(library -> found.add(library.withCudaSymbolsOnly()));
            }
          });
    }
    return found;
  }
}
