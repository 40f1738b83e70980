package org.envmatrix.verdict;

/** What the driver, or a library on top of it, refuses. */
public sealed interface GpuFinding extends Finding {
  /** An error of starting CUDA. */
  record DriverError(Reason reason, String quote) implements GpuFinding {
    public enum Reason {
      /** CUDA's runtime says this of an old driver and of none. */
      INSUFFICIENT,
      TOO_OLD,
      ABSENT,
      MISMATCH,
      NO_DEVICE
    }
  }

  /**
   * What a machine's files or variables show of its driver, which has not been started.
   *
   * @param subject the driver's library, or the value of CUDA_VISIBLE_DEVICES
   * @param running the version of the kernel's module
   */
  record UnusableDriver(Sign sign, String subject, String running) implements GpuFinding {
    public enum Sign {
      STUB,
      OLDER_THAN_MODULE,
      NO_GPU,
      GPUS_HIDDEN
    }

    @Override
    public String evidence() {
      return switch (sign) {
        case STUB -> subject + " is the toolkit's stub, which cannot reach a GPU";
        case OLDER_THAN_MODULE -> subject + " is older than the running driver " + running;
        case NO_GPU -> subject + " is installed, but no running driver shows a GPU";
        case GPUS_HIDDEN -> "CUDA_VISIBLE_DEVICES=" + subject + " hides every GPU";
      };
    }
  }

  /** The program asked for a GPU by a number that none has. */
  record NoSuchDevice(String quote) implements GpuFinding {}

  /** A function of CUDA's answered with an error that tells no cause by itself. */
  record FailedCall(String function, String error) implements GpuFinding {
    @Override
    public String evidence() {
      return function + " gave " + error;
    }
  }

  /** There is no code for this GPU, or a compiler does not know the one that it was given. */
  record NoCodeForGpu(String quote) implements GpuFinding {}

  /**
   * The driver does not take some PTX.
   *
   * @param tooNew whether it says that the PTX is newer than it reads
   */
  record RefusedPtx(boolean tooNew, String version, String quote) implements GpuFinding {}

  /** A status of cuBLAS or one of its siblings. */
  record LibraryError(Outcome outcome, String quote) implements GpuFinding {
    public enum Outcome {
      NOT_STARTED,
      CALL_FAILED,
      /** A call failed, in words that only cuDNN 9 has. */
      CUDNN_CALL_FAILED
    }
  }

  /**
   * A kernel failed, whether or not the program looked.
   *
   * @param answer what the driver said when it was asked to wait for the last kernels
   */
  record KernelFault(String answer, String quote) implements GpuFinding {
    @Override
    public String evidence() {
      return quote.isEmpty() ? "Waiting for the last kernels gave " + answer : quote;
    }
  }
}
