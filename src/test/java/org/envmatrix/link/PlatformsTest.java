package org.envmatrix.link;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.envmatrix.TestImages;
import org.envmatrix.cli.Cli;
import org.envmatrix.doctor.Natives;
import org.envmatrix.packages.maven.JarNatives;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlatformsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "net.java.dev.jna:jna, 5.18.1, com/sun/jna/linux-x86-64/libjnidispatch.so",
    "com.github.luben:zstd-jni, 1.5.7-9, linux/amd64/libzstd-jni-1.5.7-9.so"
  })
  void ofAJarForManyPlatformsOneNativeCounts(String artifact, String version, String entry)
      throws Exception {
    Path jar = new Natives(folder).fromMaven(artifact, version);

    String report = new Cli().run("doctor", "--jar", jar, "--library-path", folder).out();

    assertThat(report)
        .containsOnlyOnce("would load")
        .contains("No problem was found.")
        .doesNotContain("would not load", "cannot be read");
    assertThat(JarNatives.imports(jar, TestImages.cache()))
        .containsExactly(Map.entry(entry, List.of()));
  }

  @Test
  void nativesForSolarisThatLinkNoCLibraryArePassedOver() throws Exception {
    Path jar = new Natives(folder).fromMaven("org.xerial.snappy:snappy-java", "1.1.10.7");

    assertThat(new Cli().run("doctor", "--jar", jar).out())
        .containsOnlyOnce("libsnappyjava.so would")
        .doesNotContain("libm.so.2");
  }

  @Test
  void eachNativeOfJnaTellsItsOwnPlatform() throws Exception {
    Map<String, String> platforms = new HashMap<>();
    JarWalk.flat(
        new Natives(folder).fromMaven("net.java.dev.jna:jna", "5.18.1"),
        entry -> {
          if (PackedNative.isNative(entry)) {
            PackedNative read = PackedNative.read(entry, any -> true, folder);
            platforms.put(entry.path().split("/")[3], read.platform() + read.damage());
          }
        });

    assertThat(platforms)
        .containsEntry("linux-x86-64", "linux-x86_64")
        .containsEntry("linux-x86", "linux-x86")
        .containsEntry("linux-aarch64", "linux-aarch64")
        .containsEntry("linux-ppc64le", "linux-ppc_64")
        .containsEntry("linux-ppc", "linux-other32_be")
        .containsEntry("sunos-x86-64", "solaris-x86_64")
        .containsEntry("freebsd-x86-64", "freebsd-x86_64")
        .containsEntry("freebsd-aarch64", "freebsd-aarch64")
        .containsEntry("openbsd-x86-64", "openbsd-x86_64")
        .containsEntry("dragonflybsd-x86-64", "dragonfly-x86_64")
        .containsEntry("win32-x86-64", "windows-x86_64");
  }

  @ParameterizedTest
  @CsvSource({
    "libc.musl-x86_64.so.1, linux-musl-x86_64",
    "libc.so, linux-musl-x86_64",
    "libc.so libdl.so, android-x86_64",
    "libc.so.12, other-x86_64"
  })
  void aNativeForAnotherCLibraryIsNotTakenForGlibcs(String links, String platform)
      throws Exception {
    var natives = new Natives(folder);
    List<Object> options = new ArrayList<>(List.of("-nostdlib"));
    for (String library : links.split(" ")) {
      options.add(natives.build(Natives.GCC, "away/" + library, "int n;", "-nostdlib"));
    }
    Path jar = natives.jarOf(natives.build(Natives.GCC, "libapp.so", "int m;", options.toArray()));

    assertThat(new Cli().run("doctor", "--jar", jar).out())
        .contains("only for " + platform)
        .doesNotContain("libc.");
    assertThat(JarNatives.imports(jar, TestImages.cache())).isEmpty();
  }
}
