package org.envmatrix.compat.check;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.envmatrix.compat.Environment;
import org.envmatrix.verdict.Cause;
import org.envmatrix.verdict.LoadFinding;
import org.junit.jupiter.api.Test;

class ChecksTest {
  @Test
  void everyCauseHasItsTurn() {
    assertThat(Checks.AS_A_PROGRAM_MEETS_THEM).containsExactlyInAnyOrder(Cause.values());
  }

  @Test
  void theQuestionIsAboutTheLibraryThatIsMissingAndNotTheNativeThatWantsIt() {
    var missing = new LoadFinding.MissingLibrary("libcudart.so.11.0", List.of("libjnicudnn.so"));

    assertThat(Checks.of(Environment.UNKNOWN, List.of(missing)).questions())
        .containsExactly(Question.CUDA, Question.MACHINE);
  }
}
