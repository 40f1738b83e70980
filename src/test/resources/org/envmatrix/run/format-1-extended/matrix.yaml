name: Format 1, extended
matrix:
  cuda: 12.6
  jcuda: all
  exclude:
    - {jcuda: all}
  include:
    - {cuda: 12.6, jcuda: 11.8.0, workload: link}
    - {cuda: 12.6, jcuda: 12.6.0, workload: query}
    - {cuda: 12.6, jcuda: 12.6.0, workload: suite}
    - {cuda: 12.6, jcuda: 12.6.0, workload: deep, cudnn: 7}
    - {cuda: 12.6, javacpp: 12.6-9.5-1.5.11, fault: library-missing}
expect:
  - {workload: query, status: works}
  - {javacpp: all, status: fail, cause: library-missing}
workloads:
  query:
    source: code/Query.java
    libraries: [nvrtc]
    args: [a b]
    jvmArgs: [-ea]
    env: {MODE: sample}
    timeout: 90s
    memory: 1g
    tmp: 64m
  suite: {source: code/SumTest.java, tests: ["*Test"], libraries: []}
  deep: {source: code/Query.java, libraries: [cudnn]}
bindings:
  candidate: {jars: [code/*.jar]}
nodes:
  - name: slice
    nodeSelector: {gpu: large}
    tolerations: [{key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}]
    runtimeClass: nvidia
    pullSecrets: [registry]
    gpuResource: nvidia.com/mig-1g.10gb
