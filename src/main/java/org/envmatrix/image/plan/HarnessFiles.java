package org.envmatrix.image.plan;

import java.io.IOException;
import java.util.Map;
import org.apache.commons.io.IOUtils;
import org.envmatrix.image.layer.FilesPlan;
import org.envmatrix.storage.BuiltIn;

/** The layer with the harness, the built-in workloads and the witness. */
public final class HarnessFiles {
  public static final String FOLDER = "/cell/workload";
  static final String JAR = FOLDER + "/workloads.jar";
  private static final String WITNESS = "libenvmatrix-witness.so";

  private HarnessFiles() {}

  public static FilesPlan plan() throws IOException {
    byte[] witness =
        IOUtils.resourceToByteArray(
            "org/envmatrix/" + WITNESS, HarnessFiles.class.getClassLoader());
    return new FilesPlan(Map.of(JAR, BuiltIn.workloadsJar(), FOLDER + "/" + WITNESS, witness));
  }
}
