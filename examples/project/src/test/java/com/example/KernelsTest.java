package com.example;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import jcuda.Pointer;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdevice;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUfunction;
import jcuda.driver.CUmodule;
import jcuda.driver.JCudaDriver;
import org.junit.jupiter.api.Test;

class KernelsTest {
  private static final String TWICE = "extern \"C\" __global__ void twice(float *x) { *x *= 2; }";

  @Test
  void theKernelCompiles() {
    assertTrue(Kernels.compile(TWICE).contains(".entry twice"));
  }

  @Test
  void theKernelDoublesANumber() {
    String ptx = Kernels.compile(TWICE);
    JCudaDriver.setExceptionsEnabled(true);
    JCudaDriver.cuInit(0);
    var device = new CUdevice();
    JCudaDriver.cuDeviceGet(device, 0);
    JCudaDriver.cuCtxCreate(new CUcontext(), 0, device);
    var module = new CUmodule();
    JCudaDriver.cuModuleLoadData(module, ptx);
    var twice = new CUfunction();
    JCudaDriver.cuModuleGetFunction(twice, module, "twice");
    float[] number = {21};
    var onGpu = new CUdeviceptr();
    JCudaDriver.cuMemAlloc(onGpu, Float.BYTES);
    JCudaDriver.cuMemcpyHtoD(onGpu, Pointer.to(number), Float.BYTES);

    Pointer arguments = Pointer.to(Pointer.to(onGpu));
    JCudaDriver.cuLaunchKernel(twice, 1, 1, 1, 1, 1, 1, 0, null, arguments, null);

    JCudaDriver.cuMemcpyDtoH(Pointer.to(number), onGpu, Float.BYTES);
    assertEquals(42, number[0]);
  }
}
