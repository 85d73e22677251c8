schema: 3
title: cuSOLVER Dn
conventions: cuda
uses: [cublas]
packages: [nvidia-cusolver]
since: {"11.7": 11.3.5}  # CUDA 11.7.0, which has no wheels
headers:
  include: [cusolverDn.h]
  owns: [cusolverDn.h, cusolver_common.h]
status: {type: cusolverStatus_t}
version_macro:
  expression: CUSOLVER_VER_MAJOR * 10000 + CUSOLVER_VER_MINOR * 100 + CUSOLVER_VER_PATCH
  scale: [10000, 100, 1]
counters: ["CUSOLVER_VER*"]
loader:
  linux: {11.7-12.9: libcusolver.so.11, 13.0-latest: libcusolver.so.12}
  windows: {11.7-12.9: cusolver64_11.dll, 13.0-latest: cusolver64_12.dll}
  needs:  # before CUDA 13, each wheel has a folder of its own
    - ../../nvjitlink/bin/nvJitLink_*.dll
    - ../../cusparse/bin/cusparse64_*.dll
    - ../../cublas/bin/cublas*64_*.dll
  wheels: ["nvidia/cu{major}", nvidia/cusolver]
  homes: [CUDA_HOME, CUDA_PATH]
  folders: [/usr/local/cuda]
  install: pip install nvidia-cusolver (CUDA 13) or nvidia-cusolver-cu12, or install the CUDA Toolkit
  probe: {symbol: cusolverGetProperty, style: property}
  not_exported: ["cusolverDnLogger*"]
fake:
  not_supported: CUSOLVER_STATUS_NOT_SUPPORTED
  invalid_argument: CUSOLVER_STATUS_INVALID_VALUE
  versions: [{function: cusolverGetVersion, scale: [1000, 100, 1]}]
