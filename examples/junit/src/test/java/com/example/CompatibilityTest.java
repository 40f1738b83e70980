package com.example;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import jcuda.nvrtc.JNvrtc;
import org.envmatrix.junit.CudaContainer;
import org.envmatrix.junit.MatrixTests;
import org.envmatrix.verdict.Cause;
import org.envmatrix.verdict.CellResult;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class CompatibilityTest {
  /** Runs inside the container. */
  public static final class Greeting {
    public static void main(String[] args) {
      int[] major = new int[1];
      int[] minor = new int[1];
      JNvrtc.nvrtcVersion(major, minor);
      System.out.println(args[0] + " from CUDA " + major[0] + "." + minor[0]);
    }
  }

  @TestFactory
  Iterable<DynamicTest> everyCellIsAsExpected() {
    return MatrixTests.of(Path.of("matrix.yaml"));
  }

  @Test
  void myCodeWorksOnCuda126() throws InterruptedException {
    try (var cuda =
        new CudaContainer("12.6", "12.6.0").withCodeOf(Greeting.class).withoutKernels()) {
      cuda.start();

      CellResult result = cuda.run(Greeting.class, "Hello");

      assertTrue(result.verdict().status().works(), result.log());
      assertTrue(result.log().contains("Hello from CUDA 12.6"), result.log());
    }
  }

  @Test
  void anOlderJCudaDoesNot() throws Exception {
    try (var cuda = CudaContainer.of(Path.of("matrix.yaml"), "jcuda=11.8.0")) {
      cuda.start();

      assertEquals(Cause.LIBRARY_VERSION_MISMATCH, cuda.run().verdict().cause());
      assertEquals(0, cuda.execInContainer("/cell/java/bin/java", "-version").getExitCode());
    }
  }
}
