package org.envmatrix.image.assembly;

import com.fasterxml.jackson.core.type.TypeReference;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.io.FilenameUtils;
import org.envmatrix.Groups;
import org.envmatrix.binary.Binary;
import org.envmatrix.binary.Platform;
import org.envmatrix.image.layer.Layer;
import org.envmatrix.image.layer.LayerFile;
import org.envmatrix.image.oci.BaseImage;
import org.envmatrix.image.plan.AsBuilt;
import org.envmatrix.image.plan.NativeFile;
import org.envmatrix.image.plan.UserCode;
import org.envmatrix.link.Library;
import org.envmatrix.link.LibrarySource;
import org.envmatrix.link.Link;
import org.envmatrix.link.Linker;
import org.envmatrix.link.ShippedNative;
import org.envmatrix.run.judge.evidence.Answer;
import org.envmatrix.storage.Cache;
import org.envmatrix.storage.Memo;
import org.envmatrix.verdict.LoadFinding;

/** Links a cell's natives against the libraries on its path. */
public final class ImageLinks implements LibrarySource {
  /** An assembled base has glibc and the C++ runtime here. */
  private static final String SYSTEM = "/lib64";

  private final Build build;
  private final Map<String, Path> onPath = new HashMap<>();
  private final Map<String, Answer> answers = new HashMap<>();

  public ImageLinks(Build build) {
    this.build = build;
    for (Layer layer : build.image().layers()) {
      for (LayerFile file : layer.files()) {
        String folder = "/" + Path.of(file.path()).getParent();
        if (folder.equals(SYSTEM) || build.program().jvm().libraryPath().contains(folder)) {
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
    return answers.computeIfAbsent(name, this::read);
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
    for (var jar : Groups.of(build.natives(), NativeFile::jar).entrySet()) {
      List<String> entries = jar.getValue().stream().map(NativeFile::entry).toList();
      nativesIn(jar.getKey(), cache).stream()
          .filter(one -> entries.contains(one.packed().path()))
          .forEach(one -> natives.add(one.library()));
    }
    List<Library> packed = new ArrayList<>(natives);
    shipped(cache).forEach(one -> packed.add(one.library()));
    return Link.findings(Linker.link(natives, packed, this), Library::name).stream()
        .filter(finding -> !finding.lacking().isEmpty())
        .toList();
  }

  /** The natives of a program that runs as it is, in the order of its class path. */
  public List<ShippedNative> shipped(Cache cache) throws IOException {
    UserCode user = build.program().user();
    List<ShippedNative> natives = new ArrayList<>();
    for (String file :
        Optional.ofNullable(user)
            .flatMap(UserCode::asBuilt)
            .map(AsBuilt::files)
            .orElse(List.of())) {
      natives.addAll(nativesIn(file, cache));
    }
    return natives;
  }

  /** A file of the user's has been read under its checksum before. None if it is not there. */
  private List<ShippedNative> nativesIn(String file, Cache cache) throws IOException {
    String path = file.replaceFirst("^/", "");
    for (Layer layer : build.image().layers()) {
      if (layer.files().stream()
          .anyMatch(held -> held.link() == null && held.path().equals(path))) {
        String checksum = build.program().local().get(path.replaceFirst("^cell/", ""));
        return ShippedNative.in(
            layer.root().resolve(path),
            Objects.requireNonNullElse(checksum, layer.digest() + path),
            cache);
      }
    }
    return List.of();
  }
}
