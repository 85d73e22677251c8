schema: 3
title: hipBLAS
conventions: cuda
uses: [hip]  # so its releases are HIP's: hipBLAS 1.1 is of HIP 5.7, 2.x of 6.x, and 3.x of 7.x
packages:
  - - {package: tensorflow-rocm, folder: tensorflow/include/external/local_config_rocm/rocm/rocm/include, only: hipblas}
    - {package: libhipblas-dev, source: debian}
  - {package: libhipblas-common-dev, source: debian}
headers:  # without HIPBLAS_V2, under which 6.x would declare its old symbols with the new enum
  include: [hipblas/hipblas.h]
  owns: ["hipblas/*", "hipblas-common/*"]
status: {type: hipblasStatus_t, text: hipblasStatusToString}
version_macro:  # not HIP_VERSION, since a system may have the two from different releases
  expression: (hipblasVersionMajor + 4) * 100 + hipblasVersionMinor + 6 * (hipblasVersionMajor == 1)
  scale: [100, 1]
counters: ["hipblas*Version*"]
# Under HIPBLAS_V2 in 6.x, all with a complex number or a data type; under HIPBLAS_V1 in 5.7, trmm.
may_be_macros: ["hipblas[CZ][a-qs-z]*", "hipblas[CZ]rot*", "hipblasI[cz]*", "hipblasSc[an][sr]*", "hipblasDz*", "*Ex*", "*trmm*"]
shared_rules:
  files: [../shared/runtime-streams.yaml, ../shared/hip-streams.yaml, ../shared/blas-calls.yaml, ../shared/blas-extents.yaml]
  words:
    api: hip
    blas: hipblas
    stream: hipStream_t
    A: "A*"
    transposed: op != HIPBLAS_OP_N
    on_right: side != HIPBLAS_SIDE_LEFT
loader:
  uses_errno: false
  linux: {5.7: libhipblas.so.1, 6.0-6.4: libhipblas.so.2, 7.0-latest: libhipblas.so.3}
  windows: [hipblas.dll, libhipblas.dll]
  needs:
    - ../../_rocm_sdk_core/lib/libamdhip64.so.{major}
    - ../../_rocm_sdk_core/bin/amdhip64_{major}.dll
    - librocblas.so.?
    - rocblas.dll
    - librocsolver.so.?
    - rocsolver.dll
  wheels: [_rocm_sdk_libraries]
  homes: [ROCM_PATH, HIP_PATH]
  folders: [/opt/rocm]
  install: install ROCm's hipBLAS
fake:
  not_supported: HIPBLAS_STATUS_NOT_SUPPORTED
  invalid_argument: HIPBLAS_STATUS_INVALID_VALUE
