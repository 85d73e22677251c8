schema: 3
title: cuBLAS
conventions: cuda
toolkit: CUDA
metapackage: cuda-toolkit
packages: [nvidia-cublas, nvidia-cuda-runtime, [nvidia-cuda-crt, nvidia-cuda-nvcc]]
headers:
  include: [cublas_v2.h]
  owns: [cublas_v2.h, cublas_api.h]
  stubs: [../cudart/stubs]
  views:
    - [__cplusplus]  # the half and bfloat16 functions are exported, but declared for C++ alone
# No wheel has these headers; versions/ takes away what each lacks. `since` is the first libcublas of each.
derived:
  "11.0": {from: "11.7", since: 11.0.0}
  "11.1": {from: "11.7", since: 11.2.1}
  "11.2": {from: "11.7", since: 11.3.1}
  "11.3": {from: "11.7", since: 11.4.2}
  "11.4": {from: "11.7", since: 11.5.2}
  "11.5": {from: "11.7", since: 11.7.3}
  "11.6": {from: "11.7", since: 11.8.1}
borrows_from: [cudart]
lends:
  - cublasComputeType_t
  - cublasDiagType_t
  - cublasEmulationStrategy_t
  - cublasFillMode_t
  - cublasMath_t
  - cublasOperation_t
  - cublasSideMode_t
  - cublasStatus_t
status: {type: cublasStatus_t}
version_macro: {expression: CUBLAS_VER_MAJOR * 100 + CUBLAS_VER_MINOR, scale: [100, 1]}
counters: ["CUBLAS_VER*"]
shared_rules:
  files: [../shared/driver-streams.yaml, ../shared/data-types.yaml, ../shared/blas-calls.yaml, ../shared/blas-extents.yaml]
  words: {blas: cublas, stream: cudaStream_t, A: A, transposed: op, on_right: side}  # CUBLAS_OP_N and CUBLAS_SIDE_LEFT are zero
compat: [../shared/nvmath.yaml]
calling_conventions: [CUBLASWINAPI]
loader:
  uses_errno: false
  linux: ["libcublas.so.{major}"]
  windows: ["cublas64_{major}.dll"]
  needs:  # cuBLASLt, which opens NVRTC by name
    - ../../cuda_nvrtc/lib/libnvrtc-builtins.so.{major}.*
    - ../../cuda_nvrtc/bin/nvrtc-builtins64_{major}*.dll
    - ../../cuda_nvrtc/lib/libnvrtc.so.{major}*
    - ../../cuda_nvrtc/bin/nvrtc64_{major}?_0.dll
    - libcublasLt.so.{major}
    - cublasLt64_{major}.dll
  wheels: ["nvidia/cu{major}", nvidia/cublas]
  homes: [CUDA_HOME, CUDA_PATH]
  folders: [/usr/local/cuda]
  install: pip install nvidia-cublas (CUDA 13) or nvidia-cublas-cu12, or install the CUDA Toolkit
  extras: {cu12: "cuda-toolkit[cublas]==12.*", cu13: "cuda-toolkit[cublas]==13.*"}
  probe: {symbol: cublasGetProperty, style: property}
fake:
  not_supported: CUBLAS_STATUS_NOT_SUPPORTED
  invalid_argument: CUBLAS_STATUS_INVALID_VALUE
  status_names: [cublasGetStatusName, cublasGetStatusString]
  versions:
    - {function: cublasGetVersion, scale: [10000, 100, 1]}
    - {function: cublasGetCudartVersion, scale: [1000, 10], of_toolkit: true}
