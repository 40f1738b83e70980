package org.envmatrix.project;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.envmatrix.project.build.TestSettings;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ModuleSuiteTest {
  /** Windows has many such entries, as those in quotes. Linux has only those with a zero. */
  @Test
  void anEntryOfTheLibraryPathThatIsNoPathIsPassedOver(@TempDir Path module) throws Exception {
    Path lib = Files.createDirectory(module.resolve("lib"));
    String option = "-Djava.library.path=no\0path" + File.pathSeparator + "lib";
    var jvm = new TestSettings.Jvm(List.of(option), Map.of(), true, module, 0);

    assertThat(
            ModuleSuite.libraryFolders(
                new TestSettings("test", null, null, jvm, List.of()), module))
        .containsExactly(lib);
  }
}
