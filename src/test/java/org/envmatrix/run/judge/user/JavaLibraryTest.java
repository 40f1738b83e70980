package org.envmatrix.run.judge.user;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JavaLibraryTest {
  @ParameterizedTest
  @CsvSource({
    "java.lang.foreign, true",
    "java.lang.classfile, true",
    "java.lang.foriegn, false",
    "jdk.internal.misc, false"
  })
  void thePackagesAreThoseOfTheNewestJava(String name, boolean offered) {
    assertThat(JavaLibrary.hasPackage(name)).isEqualTo(offered);
  }

  @ParameterizedTest
  @CsvSource({
    "java.lang, IO, true",
    "java.util, Lsit, false",
    "java.util.List, getFirst, true",
    "java.util.List, getFrist, false",
    "java.util.SortedMap, sequencedKeySet, true",
    "java.lang.Thread, Builder, true",
    "java.util.Map.Entry, copyOf, true",
    "java.util.Map$Entry, getKey, true",
    "java.io.PrintStream, nullOutputStream, true",
    "java.lang.Object, clone, true",
    "java.util.List, clone, false",
    "java.lang.String, value, false",
    "java.lang.Thread, countStackFrames, false"
  })
  void aNameCountsIfAProgramForTheNewestJavaCanUseIt(String scope, String name, boolean offered) {
    assertThat(JavaLibrary.has(scope, name)).isEqualTo(offered);
  }
}
