package org.envmatrix.workload.user;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.HashSet;
import java.util.Set;
import org.envmatrix.workload.Report;

/** Names the host's GPU without starting the driver. */
final class GpuModel {
  private static final String MODEL = "Model:";

  private GpuModel() {}

  /** Says nothing on a host with cards of several models, or where the kernel does not tell. */
  static void report() throws IOException {
    Set<String> models = new HashSet<>();
    File[] cards = new File("/proc/driver/nvidia/gpus").listFiles();
    for (File card : cards == null ? new File[0] : cards) {
      File facts = new File(card, "information");
      if (facts.canRead()) {
        for (String line : Files.readAllLines(facts.toPath(), StandardCharsets.ISO_8859_1)) {
          if (line.startsWith(MODEL)) {
            models.add(line.substring(MODEL.length()).trim());
          }
        }
      }
    }
    if (models.size() == 1) {
      Report.say("gpu-model", models.iterator().next());
    }
  }
}
