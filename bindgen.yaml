# What generated/ holds. `bindgen generate` reads this file.
schema: 1
out: generated
lock: specs/releases.lock.yaml  # what `bindgen update` writes
backends: [ctypes, cython, rust, c, c-loader]
libraries:
  cublas: {versions: 11.0-13.2}
  cublaslt: {versions: 11.7-13.2}
  cuda: {versions: 11.7-13.2}
  cudart: {versions: 11.7-13.2}
  cudnn: {versions: 8.5-9.29}
  cufft: {versions: 11.7-13.2}
  cufile: {versions: 12.6-13.2}
  curand: {versions: 11.7-13.2}
  cusolverdn: {versions: 11.7-13.2}
  cusparse: {versions: 11.7-13.2}
  hip: {versions: 5.7-7.1}
  hiprtc: {versions: 5.7-6.2}
  nccl: {versions: 2.13-2.32}
  nvfatbin: {versions: 12.4-13.2}
  nvjitlink: {versions: 12.0-13.2}
  nvml: {versions: 11.7-13.2}
  nvrtc: {versions: 11.7-13.2}
  nvvm: {versions: 11.7-13.2}
