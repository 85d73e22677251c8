schema: 1
title: NVML
toolkit: CUDA
metapackage: cuda-toolkit
packages: [nvidia-nvml-dev]
headers:
  include: [nvml.h]
  owns: [nvml.h]
  views:
    - [NVML_NO_UNVERSIONED_FUNC_DEFS]  # the symbols that newer ones have replaced
status: {type: nvmlReturn_t, too_small: [NVML_ERROR_INSUFFICIENT_SIZE]}
version_macro: {expression: CUDA_VERSION, scale: [1000, 10]}  # from cuda.h; nvml.h has no minor version
loader:
  linux: [libnvidia-ml.so.1]
  windows: [nvml.dll]
  folders: [/usr/lib/wsl, C:/Program Files/NVIDIA Corporation/NVSMI]
  install: install the NVIDIA driver
  stable_abi: true
  probe: {symbol: nvmlSystemGetCudaDriverVersion, style: packed, scale: [1000, 10]}
