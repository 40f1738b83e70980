package org.envmatrix.image.plan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.envmatrix.binding.Bindings;
import org.envmatrix.storage.Json;
import org.envmatrix.storage.Sha256;
import org.junit.jupiter.api.Test;

class UserCodeTest {
  private final UserCode code =
      UserCode.of(Bindings.shipped().get("jcuda"), List.of(), List.of("A"), List.of(), Map.of());

  @Test
  void onlyKernelsFalseEntersTheDigestOfTheSettings() {
    assertThat(code.settings())
        .isEqualTo(Sha256.of("[[\"A\"],[],{}]".getBytes(UTF_8)).substring(0, 16));
    assertThat(code.launchingNoKernel().settings()).hasSize(16).isNotEqualTo(code.settings());
  }

  @Test
  void aBundleKeepsKernelsFalseAndAnOlderOneExpectsKernels() throws IOException {
    ObjectNode stored = Json.MAPPER.valueToTree(code.launchingNoKernel());
    assertThat(Json.MAPPER.treeToValue(stored, UserCode.class).withoutKernels()).isTrue();

    stored.remove("withoutKernels");
    assertThat(Json.MAPPER.treeToValue(stored, UserCode.class).withoutKernels()).isFalse();
  }
}
