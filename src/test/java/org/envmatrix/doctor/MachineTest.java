package org.envmatrix.doctor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.envmatrix.doctor.Natives.GCC;
import static org.envmatrix.doctor.Natives.causes;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.envmatrix.cli.Cli;
import org.envmatrix.diagnosis.MachineReport;
import org.envmatrix.doctor.machine.InstalledJava;
import org.envmatrix.doctor.machine.Machine;
import org.envmatrix.verdict.Cause;
import org.envmatrix.verdict.Fact;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MachineTest {
  @TempDir Path root;
  private final Map<String, String> env = new HashMap<>();
  private Natives natives;

  @BeforeEach
  void makeMachine() {
    natives = new Natives(root);
  }

  @Test
  void toolkitsAreFoundOnAndOffTheSearchPath() throws Exception {
    natives.text("usr/local/cuda-12.6/lib64/libnvrtc.so.12", "");
    natives.text("usr/local/cuda-12.6/version.json", "{\"cuda\" : {\"version\" : \"12.6.2\"}}");
    assertThat(examine().facts()).containsEntry(Fact.CUDA, "12.6");
    natives.text("opt/cuda/lib64/libcudart.so.10.2", "");
    assertThat(examine().facts()).doesNotContainKey(Fact.CUDA);

    env.put("LD_LIBRARY_PATH", root + "/opt/cuda/lib64");

    assertThat(examine().facts()).containsEntry(Fact.CUDA, "10.2");
    assertThat(examine().text()).contains("opt/cuda/lib64, on the", "12.6/lib64, not on the");
  }

  @Test
  void theDriverMustBeThereRunAndSuitTheToolkit() throws Exception {
    assertThat(causes(examine())).containsExactly(Cause.DRIVER_MISSING);

    Path library = natives.build(GCC, "usr/lib/libcuda.so.470.82.01", "int cuInit;");
    Files.createSymbolicLink(library.resolveSibling("libcuda.so.1"), library);
    assertThat(causes(examine())).containsExactly(Cause.NO_DEVICE);

    runDriver("470.82.01");
    natives.text("proc/driver/nvidia/gpus/0/information", "Model: \t\t Tesla T4\nIRQ: 1\n");
    assertThat(examine().problems()).isEmpty();
    assertThat(examine().facts())
        .containsEntry(Fact.DRIVER, "470.82.01")
        .containsEntry(Fact.GPU, "Tesla T4");

    natives.text("usr/lib/libcudart.so.12.6.77", "");
    assertThat(causes(examine())).containsExactly(Cause.DRIVER_TOO_OLD);
    assertThat(examine().text()).as("a program may not use it").contains("confidence: likely");
    Path jar = natives.jarOf(natives.build(GCC, "libapp.so", "int f;", "-nostdlib"));
    assertThat(new Doctor(machine()).examine(List.of(jar), List.of(), null).problems()).isEmpty();

    runDriver("560.28.03");
    env.put("CUDA_VISIBLE_DEVICES", "");
    assertThat(causes(examine())).containsExactly(Cause.DRIVER_LIBRARY_MISMATCH, Cause.NO_DEVICE);
  }

  @Test
  void nvidiaSmiNamesTheGpus() throws Exception {
    script("bin/nvidia-smi", "printf 'NVIDIA H200, 580.178.04\\r\\nTesla T4, 580.178.04\\r\\n'");
    env.put("PATH", root + "/bin");

    assertThat(examine().facts())
        .containsEntry(Fact.DRIVER, "580.178.04")
        .containsEntry(Fact.GPU, "NVIDIA H200");
    assertThat(examine().text()).contains("Tesla T4");
  }

  @Test
  void aJavaBehindAScriptIsAsked() throws Exception {
    Path shim =
        script("shims/java", "exec '" + InstalledJava.running().home() + "/bin/java' \"$@\"");

    assertThat(InstalledJava.at(shim, machine())).isEqualTo(InstalledJava.running());
  }

  @Test
  void theHomeFolderAndTheUsersNameAreLeftOut() throws Exception {
    Path own = natives.text("Ada Byron/cuda/libcudart.so.10.2", "").getParent();
    Path shared = natives.text("data/abyron/libcudart.so.9.2", "").getParent();
    Path jar = natives.text("data/abyron-app.jar", "PK cut short");
    Cli cli =
        new Cli()
            .env("HOME", own.getParent())
            .env("USER", "abyron")
            .env("LD_LIBRARY_PATH", own + ":" + shared);

    for (String text :
        List.of(
            cli.run("doctor", "--jar", jar).out(),
            cli.run("doctor", "--jar", jar, "--json").out())) {
      assertThat(text)
          .contains("~/cuda", "data/[hidden]", "[hidden]-app.jar")
          .doesNotContainIgnoringCase("byron");
    }
  }

  @Test
  void aPathThatIsNotThereIsBadUsage() {
    for (String option : List.of("--jar", "--library-path", "--java")) {
      var outcome = new Cli().run("doctor", option, root.resolve("absent"));

      assertThat(outcome.status()).isEqualTo(2);
      assertThat(outcome.err()).contains("absent is n");
    }
  }

  @Test
  void aFileThatIsNoJarIsBadUsage() throws Exception {
    var outcome = new Cli().run("doctor", "--jar", natives.text("notes.jar", "<html>"));

    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.err()).contains("neither a jar");
  }

  @Test
  void aMachineWithNoCardOfNvidiasIsNotToldToInstallADriver() throws Exception {
    natives.text("sys/bus/pci/devices/0/vendor", "0x8086\n");
    assertThat(examine().text()).contains("CUDA cannot run").doesNotContain("install");

    natives.text("sys/bus/pci/devices/1/vendor", "0x10de\n");
    assertThat(examine().text()).contains("install NVIDIA's driver");

    natives.text(".dockerenv", "");
    assertThat(examine().text()).contains("--gpus all");
  }

  private void runDriver(String version) throws Exception {
    String line = "NVRM version: NVIDIA UNIX x86_64 Kernel Module  %s  Wed Oct 27 2021\n";
    natives.text("proc/driver/nvidia/version", line.replace("%s", version));
  }

  private Path script(String file, String command) throws Exception {
    Path script = natives.text(file, "#!/bin/sh\n" + command + "\n");
    assertThat(script.toFile().setExecutable(true)).isTrue();
    return script;
  }

  private Machine machine() {
    return new Machine(InstalledJava.running().platform(), root, env);
  }

  private MachineReport examine() throws Exception {
    return new Doctor(machine()).examine(List.of(), List.of(), null);
  }
}
