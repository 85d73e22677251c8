schema: 3
title: NCCL
conventions: cuda
toolkit: NCCL
packages: [nvidia-nccl]
published_as: [nvidia-nccl-cu13, nvidia-nccl-cu12, nvidia-nccl-cu11]
uses: {cudart: "12.9"}
headers:
  include: [nccl.h]
  owns: [nccl.h]
  defines: [__CUDA_FP8_TYPES_EXIST__]  # some releases declare those types for C++ alone
status: {type: ncclResult_t, text: ncclGetErrorString, last_error: ncclGetLastError}
version_macro: {expression: NCCL_VERSION_CODE, scale: [10000, 100]}
self_sized: ["nccl*Config_*", "ncclSimInfo_*"]  # each starts with its size and version
counters: [NCCL_MAJOR, NCCL_MINOR, NCCL_PATCH, NCCL_SUFFIX, NCCL_VERSION_CODE, "ncclNum*", "NCCL_*_INITIALIZER"]
shared_rules:
  files: [../shared/driver-streams.yaml, ../shared/collectives.yaml, ../shared/collectives-lifetimes.yaml]
  words: {api: cuda}
loader:
  linux: ["libnccl.so.{major}"]
  wheels: [nvidia/nccl]
  homes: [NCCL_HOME, CUDA_HOME]
  install: pip install nvidia-nccl-cu13 or nvidia-nccl-cu12
  extras: {cu12: "nvidia-nccl-cu12; sys_platform == 'linux'", cu13: "nvidia-nccl-cu13; sys_platform == 'linux'"}
  probe: {symbol: ncclGetVersion, style: packed, scale: [10000, 100, 1]}
  not_exported: {2.13-2.15: ["pnccl*"]}
fake:
  not_supported: ncclInvalidUsage
  invalid_argument: ncclInvalidArgument
  status_names: [ncclGetErrorString]
