package org.envmatrix.report.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TemplateTest {
  private static final String NAME = "format/findings.md";

  @Test
  void aValueIsOneEscapedLineAndNeverATag() {
    var model = Map.of("findings", Map.of("sentences", List.of("<b>\n# {{findings}}")));
    assertThat(Template.fill(NAME, model)).isEqualTo("- \\<b\\> \\# {{findings}}\n");
  }

  @Test
  void aNameThatTheModelLacksIsAnErrorAndNoGap() {
    assertThatThrownBy(() -> Template.fill(NAME, Map.of())).hasMessageContaining("'findings'");
  }

  @Test
  void xmlKeepsWholeCharactersAndReplacesHalfOnes() {
    assertThat(Escapes.xml("\uD83D\uDE00 \uD83D \uFFFF\""))
        .isEqualTo("\uD83D\uDE00 \uFFFD \uFFFD&quot;");
  }
}
