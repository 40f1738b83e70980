package org.envmatrix.run.source;

import com.fasterxml.jackson.core.type.TypeReference;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.envmatrix.Workers;
import org.envmatrix.cuda.Version;
import org.envmatrix.engine.BaseImageStore;
import org.envmatrix.engine.EngineException;
import org.envmatrix.image.oci.BaseImage;
import org.envmatrix.image.oci.ImageName;
import org.envmatrix.image.oci.ImagePattern;
import org.envmatrix.image.recipe.BaseRecipe;
import org.envmatrix.image.recipe.Dockerfile;
import org.envmatrix.matrix.Cell;
import org.envmatrix.run.ErrorVerdicts;
import org.envmatrix.storage.CacheFolder;
import org.envmatrix.storage.SealedFiles;
import org.envmatrix.verdict.Untestable;
import org.envmatrix.verdict.Verdict;
import org.jspecify.annotations.Nullable;

/**
 * The registry images and Dockerfiles under some cells, and the digests that the lock gives them.
 */
final class BaseImages implements AutoCloseable {
  /** What the cells of one base and one CUDA version stand on. */
  private record BaseSource(List<ImagePattern> images, @Nullable Dockerfile dockerfile) {}

  private final Map<List<String>, BaseSource> sources = new LinkedHashMap<>();
  private final Map<BaseSource, CompletableFuture<BaseImage>> started = new HashMap<>();
  private final Workers workers = new Workers(2);

  /** Why each image that was looked for in vain has no pin. */
  private final Map<ImagePattern, Verdict> obstacles = new HashMap<>();

  private final Pinning pinning;

  BaseImages(MatrixDefinition definition, List<Cell> cells, Pinning pinning) throws IOException {
    this.pinning = pinning;
    Path folder = Objects.requireNonNullElse(definition.file().path().getParent(), Path.of(""));
    for (Cell cell : cells) {
      BaseRecipe recipe = Objects.requireNonNull(definition.recipes().bases().get(cell.base()));
      if (recipe.image() != null) {
        var image = new ImagePattern(recipe.image(), cell.cuda());
        sources.putIfAbsent(key(cell), new BaseSource(List.of(image), null));
      } else if (recipe.dockerfile() != null && !covers(cell)) {
        var dockerfile = new Dockerfile(folder, recipe.dockerfile(), cell.cuda());
        sources.put(key(cell), new BaseSource(dockerfile.images(), dockerfile));
      }
    }
  }

  private static List<String> key(Cell cell) {
    return List.of(cell.base(), cell.cuda());
  }

  /** False for a cell on an assembled base. */
  boolean covers(Cell cell) {
    return sources.containsKey(key(cell));
  }

  List<ImagePattern> images() {
    return sources.values().stream().flatMap(s -> s.images().stream()).distinct().toList();
  }

  List<ImagePattern> unpinned() {
    return images().stream().filter(image -> pinned(image).isEmpty()).toList();
  }

  /** A pin that was edited into another name counts as none. */
  private Optional<ImageName> pinned(ImagePattern image) {
    return pinning
        .lock()
        .findImage(image.toString())
        .flatMap(ImageName::parse)
        .filter(pinned -> image.versionOf(pinned).isPresent());
  }

  /** Adds to the lock what can be found. Returns the first trouble other than a missing tag. */
  Optional<EngineException> pin(BaseImageStore engine) throws InterruptedException {
    List<EngineException> troubles = new ArrayList<>();
    for (ImagePattern image : unpinned()) {
      try {
        pin(image, engine);
      } catch (EngineException e) {
        obstacles.put(image, ErrorVerdicts.verdict(e));
        troubles.add(e);
      }
    }
    return troubles.stream().findFirst();
  }

  private void pin(ImagePattern image, BaseImageStore engine)
      throws EngineException, InterruptedException {
    requireNetwork("The lock does not pin " + image);
    for (ImageName name : image.candidates().values()) {
      Optional<String> digest =
          name.digest().isEmpty() ? engine.digest(name) : Optional.of(name.digest());
      if (digest.isPresent()) {
        pinning.lock().addImage(image.toString(), name.pinned(digest.get()).toString());
        return;
      }
    }
    pinning.events().note("The registry has no image for " + image + ".");
    String updates = image.candidates().size() > 1 ? ", nor an update of " + image.cuda() : "";
    obstacles.put(
        image,
        new Verdict.Errored(
            "The registry has no " + image + updates + ".",
            "NVIDIA deletes old tags, and has only some for each system. Use an assembled base, such as"
                + " the default glibc-2.34, which takes CUDA from packages."));
  }

  private void requireNetwork(String lack) throws EngineException {
    if (pinning.packages().offline()) {
      throw new EngineException(lack + ", and --offline is set.", "Run once with the network.");
    }
  }

  /** Pulls or builds in the background, once for all the cells that share the image. */
  CompletableFuture<BaseImage> start(Cell cell, BaseImageStore engine) {
    return started.computeIfAbsent(
        Objects.requireNonNull(sources.get(key(cell))),
        source -> workers.start(() -> checked(describe(get(source, engine), engine), cell)));
  }

  private String get(BaseSource source, BaseImageStore engine)
      throws Untestable, EngineException, InterruptedException {
    String id = "";
    for (ImagePattern image : source.images()) {
      ImageName pinned =
          pinned(image)
              .orElseThrow(() -> new Untestable(Objects.requireNonNull(obstacles.get(image))));
      Optional<String> held = engine.find(pinned);
      id = held.isPresent() ? held.get() : pull(pinned, engine);
    }
    return source.dockerfile() == null
        ? id
        : engine.build(source.dockerfile().context(image -> pinned(image).orElseThrow()));
  }

  private String pull(ImageName pinned, BaseImageStore engine)
      throws EngineException, InterruptedException {
    requireNetwork("Docker lacks " + pinned);
    pinning.events().note("Pulling " + pinned.pinned("") + ".");
    return engine.pull(pinned);
  }

  /** Reading an image takes as long as copying it, so what it holds is kept in the cache. */
  private BaseImage describe(String id, BaseImageStore engine)
      throws IOException, EngineException, InterruptedException {
    var described = new SealedFiles(pinning.packages().cache().folder(CacheFolder.BASES));
    String key = SealedFiles.key(List.of(id));
    Optional<BaseImage> kept = described.find(key, new TypeReference<>() {});
    if (kept.isPresent()) {
      return kept.get();
    }
    BaseImage base = engine.describe(id);
    described.save(key, base);
    return base;
  }

  /** A failure on another toolkit than the cell's would be laid at the wrong door. */
  private static BaseImage checked(BaseImage base, Cell cell) throws Untestable {
    List<String> others = base.otherToolkit(new Version(cell.cuda()).release());
    if (others.isEmpty()) {
      return base;
    }
    throw new Untestable(
        new Verdict.Errored(
            "The base %s has %s, which is not from CUDA %s."
                .formatted(cell.base(), others.get(0), cell.cuda()),
            "Put {cuda} into the image's name, or use the argument CUDA in the Dockerfile."));
  }

  @Override
  public void close() {
    workers.close();
  }
}
