import static org.bytedeco.cuda.global.cudart.*;

import org.bytedeco.cuda.cudart.*;
import org.bytedeco.javacpp.*;

/** These look at no error code. */
public class OnJavaCpp {
  static void launch(String version, String body) {
    cudaFree(null);
    CUmod_st module = new CUmod_st();
    CUfunc_st kernel = new CUfunc_st();
    String head = ".version " + version + "\n.target sm_30\n.address_size 64\n";
    cuModuleLoadData(module, new BytePointer(head + ".entry k() { " + body + " }"));
    cuModuleGetFunction(kernel, module, "k");
    cuLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, null, (PointerPointer) null, (PointerPointer) null);
  }

  static class Good {
    public static void main(String[] args) {
      launch("6.2", "ret;");
      cudaDeviceReset();
    }
  }

  static class FaultsAndResets {
    public static void main(String[] args) {
      launch("6.2", "trap;");
      cudaDeviceReset();
    }
  }

  static class PtxTooNew {
    public static void main(String[] args) {
      launch("9.9", "ret;");
    }
  }

  static class NoSuchDevice {
    public static void main(String[] args) {
      cudaSetDevice(5);
    }
  }

  static class OnlySets {
    public static void main(String[] args) {
      Pointer memory = new Pointer();
      cudaMalloc(memory, 1 << 20);
      cudaMemset(memory, 1, 1 << 20);
    }
  }
}
