package org.envmatrix.link;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShippedNativeTest {
  @ParameterizedTest
  @CsvSource({
    "Java_App_run, App",
    "Java_a_b_Gpu_add, a.b.Gpu",
    "Java_a_opencv_1core_cv_1abs, a.opencv_core",
    "Java_a_Gpu_add__Ljava_lang_String_2_3F, a.Gpu",
    "Java_a_Gpu_add__, a.Gpu",
    "Java_a_Gpu__1add___3F, a.Gpu",
    "Java_a_Outer_00024Inner_add, a.Outer$Inner",
    "Java_a_Gpu_add_00024default, a.Gpu",
    "Java_a__1hidden_Gpu_add, a._hidden.Gpu",
    "JNI_OnLoad,",
    "cuInit,"
  })
  void aSymbolOfJniNamesItsClass(String symbol, String name) {
    assertThat(ShippedNative.classOf(symbol).orElse(null)).isEqualTo(name);
  }
}
