package org.envmatrix.image.local;

import com.fasterxml.jackson.core.type.TypeReference;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.envmatrix.project.classes.ClassPath;
import org.envmatrix.project.classes.JavaSource;
import org.envmatrix.project.classes.ProgramUse;
import org.envmatrix.project.shipped.BootJar;
import org.envmatrix.storage.Cache;
import org.envmatrix.storage.Memo;

/** Follows a program's calls. That can take seconds, so the answer is kept while its files last. */
public record ProgramUses(Cache cache) {

  /**
   * @param checksums of the user's files, by their paths in the cell
   * @param notFollowed the patterns of the binding's entries
   */
  public ProgramUse of(
      ClassPath classes, List<String> call, Map<String, String> checksums, List<String> notFollowed)
      throws IOException {
    return new Memo(cache)
        .get(
            List.of("use", call, checksums, notFollowed),
            new TypeReference<>() {},
            () -> read(classes, List.of(), call));
  }

  public ProgramUse read(ClassPath classes, List<JavaSource> sources, List<String> call)
      throws IOException {
    return call.get(0).equals(LocalProgram.SUITE)
        ? ProgramUse.ofTests(classes, sources, call.subList(1, call.size()))
        : BootJar.useOf(classes, sources, call.get(0), cache);
  }
}
