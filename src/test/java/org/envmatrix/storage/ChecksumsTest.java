package org.envmatrix.storage;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChecksumsTest {
  @Test
  void aLargeFileThatIsRewrittenWithItsOldSizeAndTimeGetsANewChecksum(@TempDir Path folder)
      throws Exception {
    var checksums = new Checksums(Cache.open(folder.resolve("cache")));
    byte[] content = new byte[1 << 20];
    Path jar = Files.write(folder.resolve("a.jar"), content);
    FileTime written = Files.getLastModifiedTime(jar);
    Thread.sleep(2100);
    String first = checksums.of(jar);
    assertThat(folder.resolve("cache/plans")).isNotEmptyDirectory();

    content[0] = 1;
    Files.setLastModifiedTime(Files.write(jar, content), written);
    Thread.sleep(2100);

    assertThat(checksums.of(jar)).isEqualTo(Sha256.of(content)).isNotEqualTo(first);
  }
}
