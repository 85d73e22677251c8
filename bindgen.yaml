# What generated/ holds. `bindgen generate` reads this file.
schema: 1
out: generated
lock: specs/releases.lock.yaml  # what `bindgen update` writes
backends: [ctypes, cython, rust, c, c-loader]
options:
  ctypes.distribution: gpu-bindings
  ctypes.package: gpu
  ctypes.version: 0.3.0
  cython.distribution: gpu-bindings
  cython.package: gpu
  cython.version: 0.3.0
libraries:
  amdsmi: {versions: 5.7-latest}
  cublas: {versions: 11.0-13.2}
  cublaslt: {versions: 11.7-latest}
  cuda: {versions: 11.7-latest}
  cudart: {versions: 11.7-latest}
  cudnn: {versions: 8.5-latest}
  cufft: {versions: 11.7-latest}
  cufile: {versions: 12.6-latest}
  curand: {versions: 11.7-latest}
  cusolverdn: {versions: 11.7-latest}
  cusparse: {versions: 11.7-latest}
  hip: {versions: 5.7-latest}
  hipblas: {versions: 5.7-latest}
  hiprtc: {versions: 5.7-latest}
  nccl: {versions: 2.13-latest}
  nvfatbin: {versions: 12.4-latest}
  nvjitlink: {versions: 12.0-latest}
  nvml: {versions: 11.7-latest}
  nvrtc: {versions: 11.7-latest}
  nvvm: {versions: 11.7-latest}
  rccl: {versions: 2.17-latest}
