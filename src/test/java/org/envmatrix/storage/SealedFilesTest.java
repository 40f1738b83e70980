package org.envmatrix.storage;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.type.TypeReference;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SealedFilesTest {
  private static final TypeReference<List<String>> WORDS = new TypeReference<>() {};
  private static final String KEY = SealedFiles.key(List.of("question", 1));

  @TempDir Path folder;
  private SealedFiles files;

  @BeforeEach
  void save() throws IOException {
    files = new SealedFiles(folder);
    files.save(KEY, List.of("pass"));
  }

  @Test
  void aValueIsFoundUntilItIsForgotten() throws IOException {
    assertThat(files.find(KEY, WORDS)).contains(List.of("pass"));
    files.forget(KEY);
    assertThat(files.find(KEY, WORDS)).isEmpty();
  }

  @Test
  void aFileThatWasEditedOrCutOffCountsAsNone() throws IOException {
    Path file = folder.resolve(KEY);
    for (String damaged : List.of(Files.readString(file).replace("pass", "fail"), "0", "")) {
      Files.writeString(file, damaged);
      assertThat(files.find(KEY, WORDS)).isEmpty();
    }
  }

  @Test
  void aFileDoesNotAnswerForAnotherKey() throws IOException {
    String other = SealedFiles.key(List.of("question", 2));
    Files.copy(folder.resolve(KEY), folder.resolve(other));

    assertThat(files.find(other, WORDS)).isEmpty();
  }
}
