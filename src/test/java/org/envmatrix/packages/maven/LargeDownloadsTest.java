package org.envmatrix.packages.maven;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.Map;
import org.eclipse.aether.transfer.TransferEvent;
import org.eclipse.aether.transfer.TransferResource;
import org.envmatrix.RemediableException;
import org.junit.jupiter.api.Test;

class LargeDownloadsTest {
  @Test
  void aJarThatWouldNotFitIsRefusedAsAFullDisk() throws IOException {
    var session = MavenSession.of(Map.of(), true).forCells();
    var jar = new TransferResource("own", "file:/repository", "huge.jar", null, null);
    var start = new TransferEvent.Builder(session, jar.setContentLength(1L << 60)).build();

    assertThatThrownBy(() -> new LargeDownloads(bytes -> {}).transferStarted(start))
        .rootCause()
        .hasMessageStartingWith("No space left on device for")
        .isInstanceOfSatisfying(
            RemediableException.class, e -> assertThat(e.remedy()).contains("Free some disk"));
  }
}
