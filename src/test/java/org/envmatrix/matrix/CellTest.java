package org.envmatrix.matrix;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import org.envmatrix.storage.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CellTest {
  private static final Cell PLAIN = Cell.of("12.6", "jcuda", "12.6.0");
  private static final Cell FULL = PLAIN.with(Axis.CUDNN, "9").with(Axis.FAULT, "no-device");

  @Test
  void anIdNamesCudnnAndAFaultOnlyWhereTheCellHasThem() {
    assertThat(PLAIN.id()).isEqualTo("cuda-12.6_jcuda-12.6.0_vector-add_java-17_glibc-2.34");
    assertThat(FULL.id())
        .isEqualTo("cuda-12.6_jcuda-12.6.0_cudnn-9_vector-add_java-17_glibc-2.34_no-device");
  }

  @Test
  void aCellIsReadAsItWasStored() {
    assertThat(Cell.read(PLAIN.json())).isEqualTo(PLAIN);
    assertThat(Cell.read(FULL.json())).isEqualTo(FULL);
  }

  @Test
  void aCellWithoutABindingHasNoneInItsIdOrItsAxes() {
    Cell cell = Cell.of("12.6", Cell.ABSENT, Cell.ABSENT).with(Axis.WORKLOAD, "app");

    assertThat(cell.id()).isEqualTo("cuda-12.6_app_java-17_glibc-2.34");
    assertThat(cell.byKey()).containsOnlyKeys("cuda", "workload", "java", "base", "fault");
    assertThat(Cell.read(cell.json())).isEqualTo(cell);
  }

  /** An empty value removes the key. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          javacpp | "1.5"    | has several bindings, or an invalid one, among its 'axes'.
          java    |          | has no valid 'axes.java'.
          cuda    | 12.10    | has no valid 'axes.cuda'.
          cudnn   | ""       | has no valid 'axes.cudnn'.
          jcuda   | "../../" | has no valid 'axes.jcuda'.
          """)
  void storedAxesThatAreNotWholeAreRefused(String key, String value, String problem)
      throws IOException {
    ObjectNode axes = FULL.json();
    if (value == null) {
      axes.remove(key);
    } else {
      axes.set(key, Json.MAPPER.readTree(value));
    }

    assertThatIllegalArgumentException().isThrownBy(() -> Cell.read(axes)).withMessage(problem);
  }
}
