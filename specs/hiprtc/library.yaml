schema: 3
title: hipRTC
conventions: cuda
uses: [hip]
releases: 5.7-6.2  # later wheels lack its header
headers:
  include: [hip/hiprtc.h, hip/hip_version.h]
  owns: [hip/hiprtc.h, hip/hip_version.h]
status: {type: hiprtcResult}
version_macro: {expression: HIP_VERSION, scale: [10000000, 100000]}
counters: ["HIP_VERSION*", HIPRTC_JIT_NUM_OPTIONS, HIPRTC_JIT_NUM_INPUT_TYPES]
loader:
  linux: ["libhiprtc.so.{major}"]
  windows: {5.7: hiprtc0507.dll, 6.0: hiprtc0600.dll, 6.1: hiprtc0601.dll, 6.2: hiprtc0602.dll}
  needs:
    - libamd_comgr.so.?
    - amd_comgr*.dll
    - libhiprtc-builtins.so.{major}
    - hiprtc-builtins*.dll
  wheels: [_rocm_sdk_core]
  homes: [ROCM_PATH, HIP_PATH]
  folders: [/opt/rocm]
  install: install ROCm's HIP runtime
  probe: {symbol: hiprtcVersion, style: pair, api: {"9.0": 5.7-latest}}
fake:
  not_supported: HIPRTC_ERROR_INTERNAL_ERROR
  invalid_argument: HIPRTC_ERROR_INVALID_INPUT
  status_names: [hiprtcGetErrorString]
