package org.envmatrix.packages.lock;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.stream.Collectors;
import org.apache.commons.io.FilenameUtils;
import org.envmatrix.InputException;
import org.envmatrix.binding.Coordinates;
import org.envmatrix.storage.Json;

/** The file that pins every package of a matrix. */
public final class Lock {
  private static final int FORMAT_VERSION = 1;

  private record Content(
      int formatVersion,
      Map<String, Pin> packages,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, String> images,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, List<String>> dependencies,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, List<String>> releases) {}

  private final Path file;
  private final Map<String, Pin> pins = new ConcurrentSkipListMap<>();
  private final Map<String, String> images = new ConcurrentSkipListMap<>();
  private final Map<String, List<String>> dependencies = new ConcurrentSkipListMap<>();
  private final Map<String, List<String>> releases = new ConcurrentSkipListMap<>();

  /** The keys of any section that were asked for or added since the file was read. */
  private final Set<String> used = ConcurrentHashMap.newKeySet();

  /** The keys that the file does not have yet. */
  private final Set<String> unsaved = new ConcurrentSkipListSet<>();

  private volatile boolean changed;

  private Lock(Path file) {
    this.file = file;
  }

  /** NAME.lock for NAME.yaml. */
  public static Path beside(Path matrixFile) {
    String name = FilenameUtils.getBaseName(matrixFile.getFileName().toString());
    return matrixFile.resolveSibling(name + ".lock");
  }

  /** A lock with no pins, whatever the file holds. */
  public static Lock empty(Path file) {
    return new Lock(file);
  }

  /** A missing file has no pins. */
  public static Lock read(Path file) throws IOException {
    var lock = new Lock(file);
    if (Files.exists(file)) {
      try {
        JsonNode content = Json.MAPPER.readTree(file.toFile());
        int format = content.path("formatVersion").asInt();
        if (format > FORMAT_VERSION) {
          throw new InputException(
              "%s has format %d, from a newer envmatrix. Upgrade envmatrix."
                  .formatted(file, format));
        } else if (format < 1 || !content.path("packages").isObject()) {
          throw damaged(file, "it has no formatVersion or no packages");
        }
        for (Map.Entry<String, JsonNode> entry : content.path("packages").properties()) {
          if (!entry.getValue().isObject()) {
            throw damaged(file, entry.getKey() + " has no package");
          }
          lock.pins.put(entry.getKey(), Json.MAPPER.treeToValue(entry.getValue(), Pin.class));
        }
        content
            .path("images")
            .forEachEntry((name, pinned) -> lock.images.put(name, pinned.asText()));
        lock.readLists(
            content.path("dependencies"), lock.dependencies, "\\w[\\w.-]*(:\\w[\\w.+-]*){2,3}");
        lock.readLists(content.path("releases"), lock.releases, "\\d[\\w.-]*");
      } catch (JsonProcessingException e) {
        throw damaged(
            file,
            e.getCause() instanceof IllegalArgumentException invalid
                ? String.valueOf(invalid.getMessage())
                : "it is cut off or is not the JSON of a lock");
      }
    }
    return lock;
  }

  private void readLists(JsonNode section, Map<String, List<String>> lists, String form) {
    section.forEachEntry(
        (key, list) -> {
          List<String> items = list.valueStream().map(JsonNode::asText).toList();
          if (items.isEmpty() || !items.stream().allMatch(item -> item.matches(form))) {
            throw damaged(file, "the list for " + key + " is empty or holds something else");
          }
          lists.put(key, items);
        });
  }

  private static InputException damaged(Path file, String why) {
    return new InputException(
        "%s cannot be read: %s. Restore it, or write it anew with `envmatrix lock --update`."
            .formatted(file, why));
  }

  public Path file() {
    return file;
  }

  public Collection<Pin> pins() {
    return Collections.unmodifiableCollection(pins.values());
  }

  /** A pin that was edited into another version counts as none: no value becomes another. */
  public Optional<Pin> find(Request request) {
    return find(pins, request.toString()).filter(request::admits);
  }

  public void add(Request request, Pin pin) {
    add(pins, request.toString(), pin);
  }

  /** The class path that Maven makes of these jars. */
  public Optional<List<Coordinates>> findClassPath(List<Coordinates> roots) {
    return find(dependencies, key(roots))
        .map(jars -> jars.stream().map(Coordinates::parse).toList());
  }

  public void addClassPath(List<Coordinates> roots, List<Coordinates> jars) {
    add(dependencies, key(roots), jars.stream().map(Coordinates::toString).toList());
  }

  private static String key(List<Coordinates> roots) {
    return roots.stream().map(Coordinates::toString).collect(Collectors.joining(" "));
  }

  /** What {@code all} stands for on an axis. */
  public Optional<List<String>> findReleases(String axis) {
    return find(releases, axis);
  }

  public void addReleases(String axis, List<String> versions) {
    add(releases, axis, versions);
  }

  /** Drops all but images that has not been asked for since the file was read. */
  public void dropUnused() {
    for (Map<String, ?> section : List.of(pins, dependencies, releases)) {
      changed |= section.keySet().retainAll(used);
    }
  }

  /** The name of something that was added and is not in the file yet. */
  public Optional<String> anyUnsaved() {
    return unsaved.stream().findFirst();
  }

  private <T> Optional<T> find(Map<String, T> section, String key) {
    used.add(key);
    return Optional.ofNullable(section.get(key));
  }

  private <T> void add(Map<String, T> section, String key, T value) {
    section.put(key, value);
    used.add(key);
    unsaved.add(key);
    changed = true;
  }

  /** The whole name, with its digest, that stands for a registry image. */
  public Optional<String> findImage(String name) {
    return Optional.ofNullable(images.get(name));
  }

  public void addImage(String name, String pinned) {
    images.put(name, pinned);
    changed = true;
  }

  public void keepOnlyImages(Collection<String> names) {
    changed |= images.keySet().retainAll(names);
  }

  /** Returns whether there was anything to write. */
  public boolean save() throws IOException {
    if (!changed) {
      return false;
    }
    Json.write(file, new Content(FORMAT_VERSION, pins, images, dependencies, releases));
    unsaved.clear();
    changed = false;
    return true;
  }
}
