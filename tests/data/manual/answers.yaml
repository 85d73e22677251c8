# The GPU on which the manual's pages run.
schema: 1
calls:
  - {library: nvml, function: nvmlInit}
  - {library: nvml, function: nvmlShutdown}
  - {library: nvml, function: nvmlDeviceGetCount, gives: {deviceCount: 1}}
  - {library: nvml, function: nvmlDeviceGetHandleByIndex, when: {index: 0}, gives: {device: 4096}}
  - {library: nvml, function: nvmlDeviceGetName, gives: {name: Example 9000}}
  - {library: nvml, function: nvmlDeviceGetMemoryInfo, gives: {memory: {total: 4096, used: 1024, free: 3072}}}
  - {library: nvml, function: nvmlDeviceGetComputeRunningProcesses, gives: {infos: [{pid: 7}, {pid: 8}]}}
  - {library: nvml, function: nvmlDeviceGetTemperature, gives: {temp: 41}}
