schema: 3
title: hipRTC
conventions: cuda
uses: [hip]
releases: 5.7-6.4,7.2  # the wheels of later releases lack its header
headers:
  include: [hip/hiprtc.h, hip/hip_version.h]
  owns: [hip/hiprtc.h, hip/hip_version.h]
status: {type: hiprtcResult}
version_macro: {expression: HIP_VERSION, scale: [10000000, 100000], header: hip/hip_version.h}
counters: ["HIP_VERSION*", HIPRTC_JIT_NUM_OPTIONS, HIPRTC_JIT_NUM_INPUT_TYPES]
loader:
  linux: ["libhiprtc.so.{major}"]
  windows:  # a release with no headers has its name under the known one that it is used as
    5.7: hiprtc0507.dll
    6.0: hiprtc0600.dll
    6.1: hiprtc0601.dll
    6.2: [hiprtc0603.dll, hiprtc0602.dll]
    6.4: [hiprtc0605.dll, hiprtc0604.dll]
    7.2: [hiprtc0715.dll, hiprtc0714.dll, hiprtc07014.dll, hiprtc07013.dll, hiprtc07012.dll, hiprtc07011.dll,
          hiprtc07010.dll, hiprtc0702.dll, hiprtc0701.dll, hiprtc0700.dll]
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
