package org.envmatrix.link;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.io.FilenameUtils;
import org.envmatrix.cuda.CudaLibrary;
import org.envmatrix.cuda.Version;
import org.envmatrix.verdict.LoadFinding.MissingLibrary;

/**
 * The files in sight of a program. All paths are absolute.
 *
 * @param searched the folders in which the loader looks for libraries
 */
public record LibraryFiles(List<String> files, List<String> searched) {
  /** The same finding, with where the library lies and which other versions of it there are. */
  public MissingLibrary locate(MissingLibrary missing) {
    String name = missing.name();
    // Windows does not mind the case of a name.
    boolean dll = name.toLowerCase(Locale.ROOT).endsWith(".dll");
    List<String> folders =
        files.stream()
            .filter(
                file ->
                    dll
                        ? FilenameUtils.getName(file).equalsIgnoreCase(name)
                        : FilenameUtils.getName(file).equals(name))
            .map(file -> file.substring(0, file.length() - name.length() - 1))
            .toList();
    boolean offPath = !folders.isEmpty() && folders.stream().noneMatch(this::searches);
    List<String> others = CudaLibrary.of(name).map(this::otherVersions).orElse(List.of());
    return new MissingLibrary(
        name,
        missing.neededBy(),
        offPath ? folders.get(0) : "",
        others,
        missing.doneWithout(),
        missing.quote());
  }

  /** None if one of them could pass for the wanted one. */
  private List<String> otherVersions(CudaLibrary wanted) {
    Map<String, String> versions = new TreeMap<>();
    for (String path : files) {
      String file = FilenameUtils.getName(path);
      if (file.toLowerCase(Locale.ROOT).contains(wanted.family().toLowerCase(Locale.ROOT))) {
        CudaLibrary.of(file)
            .filter(
                library -> library.family().equals(wanted.family()) && !library.version().isEmpty())
            .ifPresent(library -> versions.put(file, library.version()));
      }
    }
    boolean suits =
        wanted.version().isEmpty()
            || versions.values().stream()
                .anyMatch(version -> new Version(version).within(wanted.version()));
    return suits ? List.of() : List.copyOf(versions.keySet());
  }

  private boolean searches(String folder) {
    return searched.contains(folder) || searched.contains(folder + "/");
  }
}
