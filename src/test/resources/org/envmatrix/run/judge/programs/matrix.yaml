# These need a GPU, and JNA's jar beside this file. Recorder.java says how to record them again.
matrix:
  include:
    - {cuda: 12.6, jcuda: 12.6.0, workload: good}
    - {cuda: 12.6, jcuda: 12.6.0, workload: retries}
    - {cuda: 12.6, jcuda: 12.6.0, workload: halts}
    - {cuda: 12.6, jcuda: 12.6.0, workload: launches-at-shutdown}
    - {cuda: 12.6, jcuda: 12.6.0, workload: runs-graph}
    - {cuda: 12.6, jcuda: 12.6.0, workload: only-captures}
    - {cuda: 12.6, jcuda: 12.6.0, workload: only-copies}
    - {cuda: 12.6, jcuda: 12.6.0, workload: only-opens-cublas}
    - {cuda: 12.6, jcuda: 12.6.0, workload: does-not-compile}
    - {cuda: 12.6, jcuda: 12.6.0, workload: gets-no-memory}
    - {cuda: 12.6, jcuda: 12.6.0, workload: ptx-too-new}
    - {cuda: 12.6, jcuda: 12.6.0, workload: ignores-error-codes}
    - {cuda: 12.6, jcuda: 12.6.0, workload: for-another-gpu}
    - {cuda: 12.6, jcuda: 12.6.0, workload: no-such-device}
    - {cuda: 12.6, jcuda: 12.6.0, workload: no-such-device-in-the-runtime}
    - {cuda: 12.6, jcuda: 12.6.0, workload: too-many-threads}
    - {cuda: 12.6, jcuda: 12.6.0, workload: faults-and-exits}
    - {cuda: 12.6, jcuda: 12.6.0, workload: faults-and-halts}
    - {cuda: 12.6, jcuda: 12.6.0, workload: faults-and-destroys}
    - {cuda: 12.6, jcuda: 12.6.0, workload: faults-in-another-context}
    - {cuda: 12.6, jcuda: 12.6.0, workload: leaves-a-capture}
    - {cuda: 12.6, jcuda: 12.6.0, workload: faults-and-leaves-a-capture}
    - {cuda: 12.6, jcuda: 12.6.0, workload: captures-beside-primary}
    - {cuda: 12.6, jcuda: 12.6.0, workload: faults-and-releases}
    - {cuda: 12.6, jcuda: 12.6.0, workload: resets-the-device}
    - {cuda: 12.6, jcuda: 12.6.0, workload: fails-by-itself}
    - {cuda: 12.6, jcuda: 12.6.0, workload: copies-as-meant}
    - {cuda: 12.6, jcuda: 12.6.0, workload: compiles-in-vain}
    - {cuda: 12.6, jcuda: 12.6.0, workload: bound-early}
    - {cuda: 12.6, jcuda: 12.6.0, workload: through-jna}
    - {cuda: 12.6, jcuda: 12.6.0, workload: suite}
    - {cuda: 12.6, javacpp: 12.6-9.5-1.5.11, workload: cpp-good}
    - {cuda: 12.6, javacpp: 12.6-9.5-1.5.11, workload: cpp-only-sets}
    - {cuda: 12.6, javacpp: 12.6-9.5-1.5.11, workload: cpp-ptx-too-new}
    - {cuda: 12.6, javacpp: 12.6-9.5-1.5.11, workload: cpp-no-such-device}
    - {cuda: 12.6, javacpp: 12.6-9.5-1.5.11, workload: cpp-faults-and-resets}
    - {cuda: 12.6, onnxruntime: 1.20.0, workload: onnx-good}
    - {cuda: 12.6, onnxruntime: 1.20.0, workload: onnx-no-such-device}
    - {cuda: 12.6, onnxruntime: 1.20.0, workload: onnx-cpu-operator}
    - {cuda: 12.6, onnxruntime: 1.20.0, workload: onnx-model-too-new}
    - {cuda: 12.6, jcuda: 12.6.0, workload: vector-add}
    - {cuda: 12.6, jcuda: 12.6.0, workload: runtime}
    - {cuda: 12.6, jcuda: 12.6.0, workload: cublas}
workloads:
  good: {source: OnJCuda.java, main: OnJCuda$Good}
  retries: {source: OnJCuda.java, main: OnJCuda$Retries}
  halts: {source: OnJCuda.java, main: OnJCuda$Halts}
  launches-at-shutdown: {source: OnJCuda.java, main: OnJCuda$LaunchesAtShutdown}
  runs-graph: {source: OnJCuda.java, main: OnJCuda$RunsGraph}
  only-captures: {source: OnJCuda.java, main: OnJCuda$OnlyCaptures}
  only-copies: {source: OnJCuda.java, main: OnJCuda$OnlyCopies}
  only-opens-cublas: {source: OnJCuda.java, main: OnJCuda$OnlyOpensCublas}
  does-not-compile: {source: OnJCuda.java, main: OnJCuda$DoesNotCompile}
  gets-no-memory: {source: OnJCuda.java, main: OnJCuda$GetsNoMemory}
  ptx-too-new: {source: OnJCuda.java, main: OnJCuda$PtxTooNew}
  ignores-error-codes: {source: OnJCuda.java, main: OnJCuda$IgnoresErrorCodes}
  for-another-gpu: {source: OnJCuda.java, main: OnJCuda$ForAnotherGpu}
  no-such-device: {source: OnJCuda.java, main: OnJCuda$NoSuchDevice}
  no-such-device-in-the-runtime: {source: OnJCuda.java, main: OnJCuda$NoSuchDeviceInTheRuntime}
  too-many-threads: {source: OnJCuda.java, main: OnJCuda$TooManyThreads}
  faults-and-exits: {source: OnJCuda.java, main: OnJCuda$FaultsAndExits}
  faults-and-halts: {source: OnJCuda.java, main: OnJCuda$FaultsAndHalts}
  faults-and-destroys: {source: OnJCuda.java, main: OnJCuda$FaultsAndDestroys}
  faults-in-another-context: {source: OnJCuda.java, main: OnJCuda$FaultsInAnotherContext}
  leaves-a-capture: {source: OnJCuda.java, main: OnJCuda$LeavesACapture}
  faults-and-leaves-a-capture: {source: OnJCuda.java, main: OnJCuda$FaultsAndLeavesACapture}
  captures-beside-primary: {source: OnJCuda.java, main: OnJCuda$CapturesBesideThePrimaryContext}
  faults-and-releases: {source: OnJCuda.java, main: OnJCuda$FaultsAndReleases}
  resets-the-device: {source: OnJCuda.java, main: OnJCuda$ResetsTheDevice}
  fails-by-itself: {source: OnJCuda.java, main: OnJCuda$FailsByItself}
  copies-as-meant: {source: OnJCuda.java, main: OnJCuda$OnlyCopies, kernels: false}
  compiles-in-vain: {source: OnJCuda.java, main: OnJCuda$DoesNotCompile, kernels: false}
  bound-early: {source: OnJCuda.java, main: OnJCuda$FaultsAndExits, env: {LD_BIND_NOW: 1}}
  through-jna: {source: ThroughJna.java, classpath: jna.jar, libraries: [cupti]}
  suite: {source: [KernelsTest.java, OnJCuda.java], tests: KernelsTest}
  cpp-good: {source: OnJavaCpp.java, main: OnJavaCpp$Good}
  cpp-only-sets: {source: OnJavaCpp.java, main: OnJavaCpp$OnlySets}
  cpp-ptx-too-new: {source: OnJavaCpp.java, main: OnJavaCpp$PtxTooNew}
  cpp-no-such-device: {source: OnJavaCpp.java, main: OnJavaCpp$NoSuchDevice}
  cpp-faults-and-resets: {source: OnJavaCpp.java, main: OnJavaCpp$FaultsAndResets}
  onnx-good: {source: OnOnnxRuntime.java, args: [0, Relu, 8]}
  onnx-no-such-device: {source: OnOnnxRuntime.java, args: [5, Relu, 8]}
  onnx-cpu-operator: {source: OnOnnxRuntime.java, args: [0, Tan, 8]}
  onnx-model-too-new: {source: OnOnnxRuntime.java, args: [0, Relu, 11]}
expect:
  - {workload: good, status: pass}
  - {workload: retries, status: pass}
  - {workload: halts, status: pass}
  - {workload: launches-at-shutdown, status: pass}
  - {workload: runs-graph, status: pass}
  - {workload: only-captures, status: skipped}
  - {workload: only-copies, status: skipped}
  - {workload: only-opens-cublas, status: skipped}
  - {workload: does-not-compile, status: skipped}
  - {workload: ptx-too-new, status: fail, cause: ptx-too-new}
  - {workload: ignores-error-codes, status: fail, cause: ptx-too-new}
  - {workload: for-another-gpu, status: fail, cause: arch-mismatch}
  - {workload: no-such-device, status: fail, cause: no-device}
  - {workload: no-such-device-in-the-runtime, status: fail, cause: no-device}
  - {workload: too-many-threads, status: fail}
  - {workload: faults-and-exits, status: fail, cause: crash}
  - {workload: faults-and-halts, status: fail, cause: crash}
  - {workload: faults-and-destroys, status: fail, cause: crash}
  - {workload: faults-in-another-context, status: fail, cause: crash}
  - {workload: leaves-a-capture, status: pass}
  - {workload: faults-and-leaves-a-capture, status: fail, cause: crash}
  - {workload: captures-beside-primary, status: pass}
  - {workload: faults-and-releases, status: fail, cause: crash}
  - {workload: resets-the-device, status: pass}
  - {workload: fails-by-itself, status: fail, cause: not-environment}
  - {workload: copies-as-meant, status: pass}
  - {workload: compiles-in-vain, status: fail}
  - {workload: bound-early, status: fail, cause: crash}
  - {workload: through-jna, status: pass}
  - {workload: suite, status: pass}
  - {workload: cpp-good, status: pass}
  - {workload: cpp-only-sets, status: skipped}
  - {workload: cpp-ptx-too-new, status: fail, cause: ptx-too-new}
  - {workload: cpp-no-such-device, status: fail, cause: no-device}
  - {workload: cpp-faults-and-resets, status: fail, cause: crash}
  - {workload: onnx-good, status: pass}
  - {workload: onnx-no-such-device, status: fail, cause: no-device}
  - {workload: onnx-cpu-operator, status: skipped}
  - {workload: onnx-model-too-new, status: fail}
  - {workload: vector-add, status: pass}
  - {workload: runtime, status: pass}
  - {workload: cublas, status: pass}
