package org.envmatrix.project.build;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NameFilterTest {
  @ParameterizedTest
  @CsvSource({
    "**/*Test.class, SumTest.class, true",
    "**/*Test.class, a/b/SumTest.class, true",
    "*Test.class, a/SumTest.class, false",
    "a/, a/b/Sum.class, true",
    "a/**, ab/Sum.class, false",
    "**/*$*, a/Sum$Inner.class, true",
    "a/Su?.class, a/Sum.class, true",
    "a/Sum.class, a/SumXclass, false"
  })
  void aPatternOfAntsNamesFiles(String pattern, String file, boolean matches) {
    assertThat(file.matches(NameFilter.ofAntPattern(pattern))).isEqualTo(matches);
  }

  @ParameterizedTest
  @CsvSource({
    "SumTest, true",
    "Sum, false",
    "Test, false",
    "com.example.SumTest, true",
    "example.SumTest, false",
    "com.*, true",
    "*SumTest.add*, true",
    "SumTest.rounds, false",
    "*adds, true",
    "*class*, false"
  })
  void aDottedPatternNamesAClassOrAMethod(String pattern, boolean matches) {
    assertThat("com/example/SumTest.class#adds".matches(NameFilter.ofDottedPattern(pattern)))
        .isEqualTo(matches);
  }

  @Test
  void onlyAWholeNameIsExcluded() {
    var filter = new NameFilter(List.of("a.*", "b|c"), List.of("ab"));

    assertThat(List.of("a", "ab", "abc", "b", "bc", "c"))
        .filteredOn(filter.compiled())
        .containsExactly("a", "abc", "b", "c");
  }
}
