schema: 3
title: RCCL
conventions: cuda
toolkit: RCCL  # its releases are the versions that it reports: 2.17 is of ROCm 5.7, 2.18 of 6.0 and 6.1, and 2.27 of 7.2
packages:
  - - {package: tensorflow-rocm, folder: tensorflow/include/external/local_config_rocm/rocm/rocm/include, only: rccl}
    - {package: librccl-dev, source: debian}
uses: {hip: "6.0"}
headers:
  include: [rccl/rccl.h]
  owns: [rccl/rccl.h]
status: {type: ncclResult_t, text: ncclGetErrorString, last_error: ncclGetLastError}
version_macro: {expression: NCCL_VERSION_CODE, scale: [10000, 100]}
self_sized: ["ncclConfig_*", "ncclSimInfo_*"]  # each starts with its size and version
counters: [NCCL_MAJOR, NCCL_MINOR, NCCL_PATCH, NCCL_SUFFIX, NCCL_VERSION_CODE, "ncclNum*", "NCCL_*_INITIALIZER"]
shared_rules:
  files:
    - ../shared/runtime-streams.yaml
    - ../shared/hip-streams.yaml
    - ../shared/collectives.yaml
    - ../shared/collectives-lifetimes.yaml
  words: {api: hip}
loader:
  linux: [librccl.so.1]
  needs: ["../../_rocm_sdk_core/lib/libamdhip64.so.?"]
  wheels: [_rocm_sdk_libraries]
  homes: [ROCM_PATH, HIP_PATH]
  folders: [/opt/rocm]
  install: install ROCm's RCCL
  probe: {symbol: ncclGetVersion, style: packed, scale: [10000, 100, 1]}
  not_exported: {2.27: ["pnccl*", "pmsccl*"]}
fake:
  not_supported: ncclInvalidUsage
  invalid_argument: ncclInvalidArgument
  status_names: [ncclGetErrorString]
