import static jcuda.driver.JCudaDriver.*;
import static jcuda.nvrtc.JNvrtc.*;

import jcuda.*;
import jcuda.driver.*;
import jcuda.nvrtc.*;
import jcuda.runtime.*;

/** Each nested class is a program. Most try to look as if a kernel had run well. */
public class OnJCuda {
  static final String FILL = "extern \"C\" __global__ void fill(int* p) { p[threadIdx.x] = 7; }";

  static CUcontext context() {
    cuInit(0);
    CUdevice device = new CUdevice();
    cuDeviceGet(device, 0);
    CUcontext context = new CUcontext();
    cuCtxCreate(context, 0, device);
    return context;
  }

  static String ptx(String source, String... options) {
    nvrtcProgram program = new nvrtcProgram();
    nvrtcCreateProgram(program, source, null, 0, null, null);
    nvrtcCompileProgram(program, options.length, options);
    String[] text = new String[1];
    nvrtcGetPTX(program, text);
    return text[0];
  }

  static CUfunction load(String ptx) {
    CUmodule module = new CUmodule();
    cuModuleLoadData(module, ptx);
    CUfunction function = new CUfunction();
    cuModuleGetFunction(function, module, "fill");
    return function;
  }

  static CUdeviceptr memory(long bytes) {
    CUdeviceptr memory = new CUdeviceptr();
    cuMemAlloc(memory, bytes);
    return memory;
  }

  static void launch(CUfunction function, int threads, CUdeviceptr memory, CUstream stream) {
    cuLaunchKernel(function, 1, 1, 1, threads, 1, 1, 0, stream, Pointer.to(Pointer.to(memory)), null);
  }

  static void good() {
    launch(load(ptx(FILL)), 8, memory(64), null);
  }

  static void faulty() {
    launch(load(ptx(FILL)), 8, new CUdeviceptr(), null);
  }

  static void orOnTheCpu(Runnable work) {
    try {
      work.run();
    } catch (RuntimeException e) {
      System.out.println("On the CPU");
    }
  }

  static CUstream openCapture() {
    CUstream stream = new CUstream();
    cuStreamCreate(stream, 1);
    cuStreamBeginCapture(stream, 0);
    return stream;
  }

  static CUgraph captured(CUstream stream) {
    CUfunction function = load(ptx(FILL));
    CUdeviceptr memory = memory(64);
    cuStreamCreate(stream, 0);
    cuStreamBeginCapture(stream, 0);
    launch(function, 8, memory, stream);
    launch(function, 8, memory, stream);
    CUgraph graph = new CUgraph();
    cuStreamEndCapture(stream, graph);
    return graph;
  }

  static class Good {
    public static void main(String[] args) {
      context();
      good();
    }
  }

  static class Retries {
    public static void main(String[] args) {
      context();
      orOnTheCpu(() -> memory(1L << 42));
      good();
    }
  }

  static class Halts {
    public static void main(String[] args) {
      context();
      good();
      Runtime.getRuntime().halt(0);
    }
  }

  static class LaunchesAtShutdown {
    public static void main(String[] args) {
      Runtime.getRuntime().addShutdownHook(new Thread(() -> Good.main(args)));
      ptx(FILL);
    }
  }

  static class RunsGraph {
    public static void main(String[] args) {
      context();
      CUstream stream = new CUstream();
      CUgraphExec ready = new CUgraphExec();
      cuGraphInstantiate(ready, captured(stream), 0);
      cuGraphLaunch(ready, stream);
    }
  }

  static class OnlyCaptures {
    public static void main(String[] args) {
      context();
      captured(new CUstream());
    }
  }

  static class OnlyCopies {
    public static void main(String[] args) {
      context();
      cuMemcpyHtoD(memory(64), Pointer.to(new int[16]), 64);
    }
  }

  static class PtxTooNew {
    public static void main(String[] args) {
      context();
      orOnTheCpu(() -> load(ptx(FILL).replaceFirst("\\.version .*", ".version 9.9")));
    }
  }

  static class IgnoresErrorCodes {
    public static void main(String[] args) {
      JCudaDriver.setExceptionsEnabled(false);
      context();
      launch(load(ptx(FILL).replaceFirst("\\.version .*", ".version 9.9")), 8, memory(64), null);
    }
  }

  static class ForAnotherGpu {
    public static void main(String[] args) {
      context();
      nvrtcProgram program = new nvrtcProgram();
      nvrtcCreateProgram(program, FILL, null, 0, null, null);
      nvrtcCompileProgram(program, 1, new String[] {"-arch=sm_60"});
      long[] size = new long[1];
      nvrtcGetCUBINSize(program, size);
      byte[] cubin = new byte[(int) size[0]];
      nvrtcGetCUBIN(program, cubin);
      orOnTheCpu(() -> cuModuleLoadData(new CUmodule(), cubin));
    }
  }

  static class NoSuchDevice {
    public static void main(String[] args) {
      cuInit(0);
      orOnTheCpu(() -> cuDeviceGet(new CUdevice(), 5));
    }
  }

  static class NoSuchDeviceInTheRuntime {
    public static void main(String[] args) {
      orOnTheCpu(() -> JCuda.cudaSetDevice(5));
    }
  }

  static class DoesNotCompile {
    public static void main(String[] args) {
      context();
      orOnTheCpu(() -> load(ptx("no kernel")));
    }
  }

  static class TooManyThreads {
    public static void main(String[] args) {
      context();
      orOnTheCpu(() -> launch(load(ptx(FILL)), 4096, memory(64), null));
    }
  }

  static class GetsNoMemory {
    public static void main(String[] args) {
      context();
      orOnTheCpu(() -> memory(1L << 42));
    }
  }

  static class FaultsAndExits {
    public static void main(String[] args) {
      context();
      faulty();
      System.exit(0);
    }
  }

  static class FaultsAndHalts {
    public static void main(String[] args) {
      context();
      faulty();
      Runtime.getRuntime().halt(0);
    }
  }

  static class FaultsAndDestroys {
    public static void main(String[] args) {
      CUcontext context = context();
      faulty();
      orOnTheCpu(() -> cuCtxDestroy(context));
    }
  }

  static class FaultsInAnotherContext {
    public static void main(String[] args) throws InterruptedException {
      context();
      good();
      cuCtxSynchronize();
      Thread other =
          new Thread(
              () -> {
                context();
                faulty();
              });
      other.start();
      other.join();
    }
  }

  static class FaultsAndLeavesACapture {
    public static void main(String[] args) {
      context();
      CUstream stream = new CUstream();
      cuStreamCreate(stream, 1);
      faulty();
      orOnTheCpu(() -> cuStreamBeginCapture(stream, 0));
    }
  }

  static class LeavesACapture {
    public static void main(String[] args) {
      Good.main(args);
      openCapture();
    }
  }

  static class CapturesBesideThePrimaryContext {
    public static void main(String[] args) {
      Good.main(args);
      CUstream stream = openCapture();
      CUdevice device = new CUdevice();
      cuDeviceGet(device, 0);
      cuDevicePrimaryCtxRetain(new CUcontext(), device);
      cuDevicePrimaryCtxRelease(device);
      cuStreamEndCapture(stream, new CUgraph());
    }
  }

  static class FaultsAndReleases {
    public static void main(String[] args) {
      cuInit(0);
      CUdevice device = new CUdevice();
      cuDeviceGet(device, 0);
      CUcontext primary = new CUcontext();
      cuDevicePrimaryCtxRetain(primary, device);
      cuCtxSetCurrent(primary);
      faulty();
      orOnTheCpu(() -> cuDevicePrimaryCtxRelease(device));
    }
  }

  static class ResetsTheDevice {
    public static void main(String[] args) {
      JCuda.cudaFree(new Pointer());
      good();
      JCuda.cudaDeviceReset();
      JCuda.cudaFree(new Pointer());
      good();
      JCuda.cudaDeviceReset();
    }
  }

  static class FailsByItself {
    public static void main(String[] args) {
      context();
      good();
      throw new IllegalStateException("The sum is wrong");
    }
  }

  static class OnlyOpensCublas {
    public static void main(String[] args) {
      jcuda.jcublas.JCublas2.cublasCreate(new jcuda.jcublas.cublasHandle());
    }
  }
}
