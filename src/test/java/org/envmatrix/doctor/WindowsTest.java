package org.envmatrix.doctor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.envmatrix.doctor.Natives.MINGW;
import static org.envmatrix.doctor.Natives.MINGW_32;
import static org.envmatrix.doctor.Natives.causes;
import static org.envmatrix.doctor.Natives.examine;
import static org.envmatrix.doctor.Natives.imports;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.envmatrix.binary.Platform;
import org.envmatrix.cli.Cli;
import org.envmatrix.diagnosis.MachineReport;
import org.envmatrix.doctor.machine.Machine;
import org.envmatrix.storage.Json;
import org.envmatrix.verdict.Cause;
import org.envmatrix.verdict.Fact;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WindowsTest {
  @TempDir Path folder;
  private Natives natives;
  private Path dlls;

  @BeforeEach
  void makeFolder() throws Exception {
    natives = new Natives(folder);
    dlls = Files.createDirectory(folder.resolve("dlls"));
  }

  @Test
  void anOldDriverIsNamedWithTheThreeFunctionsThatItLacks() throws Exception {
    natives.exporting(MINGW, "dlls/nvcuda.dll", imports(natives.windows("0.9.0d"), "cu[A-Z].*"));
    Path jar = natives.windows("0.9.2");

    var outcome = new Cli().run("doctor", "--jar", jar, "--library-path", dlls, "--json");

    var answer = Json.MAPPER.readTree(outcome.out());
    assertThat(outcome.status()).isZero();
    assertThat(answer.at("/facts/os").asText()).isEqualTo("windows");
    assertThat(answer.at("/facts/bindingVersion").asText()).isEqualTo("0.9.2");
    assertThat(answer.findValuesAsText("cause"))
        .containsExactly("symbol-missing", "library-missing");
    assertThat(answer.at("/causes/0/evidence").asText())
        .contains("nvcuda.dll lacks cuDeviceGetP2PAttribute, cuDeviceGetUuid, cuStreamGetCtx (");
    assertThat(answer.at("/causes/0/remedy").asText()).contains("397.44");
    assertThat(answer.at("/causes/1/remedy").asText())
        .contains("CUDA 9.2", "only to programs that use JNvrtc");
  }

  @Test
  void diagnoseReadsTheSameFactsAndCausesFromTheReport() throws Exception {
    natives.exporting(MINGW, "dlls/nvcuda.dll", List.of("cuInit"));
    Path jar = natives.windows("0.9.2");
    String report = new Cli().run("doctor", "--jar", jar, "--library-path", dlls).out();

    var doctor =
        Json.MAPPER.readTree(
            new Cli().run("doctor", "--jar", jar, "--library-path", dlls, "--json").out());
    var diagnosis =
        Json.MAPPER.readTree(new Cli().input(report).run("diagnose", "-", "--json").out());

    assertThat(diagnosis.get("causes")).hasSize(2).isEqualTo(doctor.get("causes"));
    assertThat(diagnosis.get("facts")).isEqualTo(doctor.get("facts"));
  }

  @Test
  void aToolkitIsMissingElsewhereOrOfAnotherVersionUntilAllIsWell() throws Exception {
    Path jar = natives.windows("0.9.2");
    List<Path> jars = List.of(natives.jcuda("jcuda", "0.9.2"), natives.linux("0.9.2"), jar);
    natives.exporting(MINGW, "dlls/NVCUDA.DLL", imports(jar, "cu[A-Z].*"));
    Path nvrtc = natives.exporting(MINGW, "dlls/nvrtc64_102_0.dll", imports(jar, "nvrtc.*"));
    assertThat(causes(examine(jars, dlls))).containsExactly(Cause.LIBRARY_VERSION_MISMATCH);

    Path bin = Files.createDirectory(dlls.resolve("bin"));
    Files.move(nvrtc, bin.resolve("NvRtc64_92.dll"));
    MachineReport offPath = examine(jars, dlls);
    assertThat(causes(offPath)).containsExactly(Cause.LIBRARY_NOT_ON_PATH);
    assertThat(offPath.problems().get(0).remedy()).contains("bin to PATH");

    MachineReport well = examine(jars, dlls, bin);
    assertThat(well.problems()).isEmpty();
    assertThat(well.facts()).containsEntry(Fact.CUDA, "9.2").doesNotContainKey(Fact.JAVA);
  }

  @Test
  void a32BitDllOrJavaIsABitnessMismatch() throws Exception {
    List<Path> jars = List.of(natives.windows("0.9.2"));
    Path dll = natives.exporting(MINGW_32, "dlls/nvcuda.dll", List.of("cuInit"));
    assertThat(causes(examine(jars, dlls))).startsWith(Cause.BITNESS_MISMATCH);

    Files.copy(dll, natives.text("jre/bin/readme", "").resolveSibling("java.exe"));
    natives.text("jre/release", "JAVA_VERSION=\"1.8.0_181\"\r\n");
    MachineReport report = new Doctor(Map.of()).examine(jars, List.of(), folder.resolve("jre"));

    assertThat(causes(report)).containsExactly(Cause.BITNESS_MISMATCH);
    assertThat(report.facts()).containsEntry(Fact.BITS, "32").containsEntry(Fact.JAVA, "1.8.0_181");
  }

  @Test
  void forwardsAndOrdinalsAreFollowed() throws Exception {
    Path exports = natives.text("a.def", "EXPORTS\nmoved = b.target\nhidden @7 NONAME\n");
    Path imports = folder.resolve("a.lib");
    natives.build(MINGW, "dlls/a.dll", "void hidden() {}", exports, "-Wl,--out-implib," + imports);
    String source = "void moved(), hidden(); void f() { moved(); hidden(); }";
    List<Path> jars = List.of(natives.jarOf(natives.build(MINGW, "app.dll", source, imports)));
    assertThat(examine(jars, dlls).text()).contains("b.dll is not found");

    natives.exporting(MINGW, "dlls/b.dll", List.of("target"));
    assertThat(examine(jars, dlls).problems()).isEmpty();

    natives.exporting(MINGW, "dlls/a.dll", List.of("moved"));
    assertThat(examine(jars, dlls).text()).contains("a.dll lacks #7 (");
  }

  @Test
  void javasFolderComesBeforeTheSystemsAndThatBeforePath() throws Exception {
    Path full = natives.exporting(MINGW, "dlls/a.dll", List.of("f"));
    Path old = natives.exporting(MINGW, "Windows/System32/a.dll", List.of("g"));
    Path app =
        natives.build(MINGW, "app.dll", "__declspec(dllimport) int f; int g() { return f; }", full);
    Path java = natives.text("jre/bin/readme", "").resolveSibling("java.exe");
    Files.copy(full, java);
    natives.text("jre/release", "JAVA_VERSION=\"17\"");
    var env = Map.of("Path", "\"" + dlls + "\";", "SYSTEMROOT", folder + "/Windows");
    var doctor = new Doctor(new Machine(new Platform("windows", "x86_64"), folder, env));
    List<Path> jars = List.of(natives.jarOf(app));
    assertThat(causes(doctor.examine(jars, List.of(), java)))
        .containsExactly(Cause.SYMBOL_MISSING, Cause.DRIVER_MISSING);

    Files.copy(full, java.resolveSibling("a.dll"));
    assertThat(causes(doctor.examine(jars, List.of(), java))).containsExactly(Cause.DRIVER_MISSING);

    Files.delete(old);
    Files.delete(java.resolveSibling("a.dll"));
    assertThat(causes(doctor.examine(jars, List.of(), java))).containsExactly(Cause.DRIVER_MISSING);
  }
}
