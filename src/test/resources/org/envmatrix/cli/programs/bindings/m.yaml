matrix:
  cuda: 12.6
  javacpp: [12.6-9.5-1.5.11, 11.8-8.6-1.5.8]
  workload: [checks, exits, falls-back, miscounts, idles]
  include:
    - {cuda: 12.6, lwjgl: 3.3.6, workload: lwjgl}
    - {cuda: 12.6, lwjgl: 3.3.6, workload: lwjgl, fault: library-not-on-path}
workloads:
  checks: {source: WithJavaCpp.java, main: WithJavaCpp$Checks}
  exits: {source: WithJavaCpp.java, main: WithJavaCpp$Exits}
  falls-back: {source: WithJavaCpp.java, main: WithJavaCpp$FallsBack, kernels: false}
  miscounts: {source: WithJavaCpp.java, main: WithJavaCpp$Miscounts}
  idles: {source: WithJavaCpp.java, main: WithJavaCpp$Idles}
  lwjgl: {source: WithLwjgl.java}
expect:
  - {javacpp: 11.8-8.6-1.5.8, status: fail, cause: library-version-mismatch}
  - {javacpp: 12.6-9.5-1.5.11, workload: checks, status: works}
  - {javacpp: 12.6-9.5-1.5.11, workload: exits, status: works}
  - {javacpp: 12.6-9.5-1.5.11, workload: falls-back, status: works}
  - {javacpp: 12.6-9.5-1.5.11, workload: miscounts, status: fail, cause: not-environment}
  - {javacpp: 12.6-9.5-1.5.11, workload: idles, status: skipped}
  - {workload: lwjgl, fault: none, status: works}
  - {workload: lwjgl, fault: library-not-on-path, status: fail}
