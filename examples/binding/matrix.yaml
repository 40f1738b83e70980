matrix:
  cuda: [11.8, 12.6]
  lwjgl: [3.3.3]
  workload: [start]
workloads:
  start: {source: src/StartCuda.java, kernels: false}
