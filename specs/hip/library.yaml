schema: 3
title: HIP
conventions: cuda
toolkit: HIP
packages:  # each ships AMD's headers
  - - triton
    - {package: tensorflow-rocm, folder: tensorflow/include/external/local_config_rocm/rocm/rocm/include, only: hip}
    - {package: libamdhip64-dev, source: debian}
headers:
  include: [hip/hip_runtime_api.h, hip/library_types.h, hip/hip_deprecated.h, hip/amd_detail/amd_hip_gl_interop.h]
  owns:
    - hip/hip_runtime_api.h
    - hip/hip_deprecated.h
    - hip/hip_version.h
    - hip/driver_types.h
    - hip/library_types.h
    - hip/linker_types.h
    - hip/surface_types.h
    - hip/texture_types.h
    - hip/amd_detail/amd_channel_descriptor.h
    - hip/amd_detail/amd_hip_gl_interop.h
    - hip/amd_detail/amd_hip_runtime_pt_api.h
  defines: [__HIP_PLATFORM_AMD__]
lends: [hipDataType, hipJitInputType, hipJitOption, ihipStream_t]
status: {type: hipError_t}
version_macro: {expression: HIP_VERSION, scale: [10000000, 100000]}
counters: ["HIP_VERSION*", "*TypeCount", "*NumOptions", hipLimitRange]
row_guards:  # for the C table; hip_deprecated.h has no include guard, so its user defines this
  HIP_DEPRECATED_H: ["*R0000"]
  HIP_INCLUDE_AMD_HIP_GL_INTEROP_H: [hipGLGetDevices, hipGraphicsGL*]
shared_rules:
  files:
    - ../shared/driver-and-runtimes.yaml
    - ../shared/runtimes.yaml
    - ../shared/lifetimes.yaml
    - ../shared/runtime-flags.yaml
    - ../shared/runtime-streams.yaml
  words: {api: hip, not_ready: hipErrorNotReady, launch_end: 3}
loader:
  uses_errno: false
  linux: ["libamdhip64.so.{major}"]
  windows: ["amdhip64_{major}.dll", amdhip64.dll]
  needs:
    - librocprofiler-register.so.?
    - libhsa-runtime64.so.?
    - libamd_comgr.so.?
    - amd_comgr*.dll
  wheels: [_rocm_sdk_core]
  homes: [ROCM_PATH, HIP_PATH]
  folders: [/opt/rocm]
  install: install ROCm's HIP runtime
  probe: {symbol: hipRuntimeGetVersion, style: packed, scale: [10000000, 100000]}
  not_exported:  # as the libraries of 6.3.3, 6.4.3 and 7.2.4 show
    6.2-7.2: [hipExternalMemoryGetMappedMipmappedArray]
    6.2-6.4: ["hipGraph*ExternalSemaphores*"]
  # No wheel has 7.0's headers. AMD's hip-python 7.0.2 declares the same records and signatures as its 7.1.1, which
  # only adds to them. It also puts the first of these two enumerators where the second was.
  used_as:
    "7.0": {release: "7.1", without: [hipDeviceAttributeMaxAvailableVgprsPerThread, hipDeviceAttributePciChipId]}
fake:
  not_supported: hipErrorNotSupported
  invalid_argument: hipErrorInvalidValue
  out_of_memory: hipErrorOutOfMemory
  not_ready: hipErrorNotReady
  status_names: [hipGetErrorName, hipGetErrorString, hipDrvGetErrorName, hipDrvGetErrorString]
  versions: [{function: hipDriverGetVersion, scale: [10000000, 100000]}]
  rules:
    files:
      - ../shared/fake-driver.yaml
      - ../shared/fake-runtime.yaml
      - ../shared/fake-copies.yaml
      - ../shared/fake-streams.yaml
      - fake.yaml
    words:
      api: hip
      driver_api: hipDrv
      devices: answered(hipGetDeviceCount.count, 1)
      memory: answered(hipMemGetInfo.total|hipDeviceTotalMem.bytes|hipGetDeviceProperties.prop.totalGlobalMem,
                       0x400000000)
      major: 9
      warp: 64
      owner: 0x1000 + 16 * chosen()
      device: chosen()
      attribute: hipDeviceAttribute
      also_freed: host
      pointer: HIP_POINTER_ATTRIBUTE
      host_type: hipMemoryTypeHost
      device_type: hipMemoryTypeDevice
      array_type: hipMemoryTypeArray
      invalid_value: hipErrorInvalidValue
      invalid_device: hipErrorInvalidDevice
      invalid_context: hipErrorInvalidContext
      not_found: hipErrorNotFound
      not_supported: hipErrorNotSupported
