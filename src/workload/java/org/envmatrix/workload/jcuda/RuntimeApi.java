package org.envmatrix.workload.jcuda;

import java.util.Arrays;
import jcuda.Pointer;
import jcuda.Sizeof;
import jcuda.runtime.JCuda;
import jcuda.runtime.cudaMemcpyKind;
import org.envmatrix.workload.Report;
import org.envmatrix.workload.check.Numbers;

/** The runtime API fills an array with one byte and copies another into its middle. */
public final class RuntimeApi {
  private static final int COUNT = 100_003;

  /** The number of elements that stay filled, on each side of the copy. */
  private static final int MARGIN = 1001;

  private static final int FILL = 0x40;

  private RuntimeApi() {}

  public static void main(String[] args) {
    JCuda.setExceptionsEnabled(true);
    Device.open();

    Report.stage("run");
    Report.copiesOnly();
    float[] values = Numbers.random(COUNT, 1);
    float[] framed = new float[COUNT + 2 * MARGIN];
    Pointer source = new Pointer();
    Pointer frame = new Pointer();
    JCuda.cudaMalloc(source, bytes(COUNT));
    JCuda.cudaMalloc(frame, bytes(framed.length));
    JCuda.cudaMemcpy(
        source, Pointer.to(values), bytes(COUNT), cudaMemcpyKind.cudaMemcpyHostToDevice);
    JCuda.cudaMemset(frame, FILL, bytes(framed.length));
    JCuda.cudaMemcpy(
        frame.withByteOffset(bytes(MARGIN)),
        source,
        bytes(COUNT),
        cudaMemcpyKind.cudaMemcpyDeviceToDevice);
    JCuda.cudaDeviceSynchronize();
    JCuda.cudaMemcpy(
        Pointer.to(framed), frame, bytes(framed.length), cudaMemcpyKind.cudaMemcpyDeviceToHost);
    verify(values, framed);
  }

  static void verify(float[] values, float[] framed) {
    float[] expected = new float[values.length + 2 * MARGIN];
    Arrays.fill(expected, Float.intBitsToFloat(FILL * 0x01010101));
    System.arraycopy(values, 0, expected, MARGIN, values.length);
    Numbers.verify(expected, framed, 0);
  }

  private static long bytes(int floats) {
    return (long) floats * Sizeof.FLOAT;
  }
}
