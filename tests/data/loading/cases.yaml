# Which release every loader must take a file for; search.yaml says which file it must find.
# tests/outputs/test_loaders.py runs each case as a new process in a folder of its own,
# which `$` stands for, and for which all paths are relative.
#
# Given:
#   files        by path: the macros for stand-ins/<library>.c, with `exports` for functions that just succeed,
#                `links` for a file to link against, and `source` for C in place of the stand-in
#   environment  all but PATH
#   preload      a file that the process has loaded
#   open, pin    the file and the release that the program names; a compiled loader is built for the newest release
#   not_for      the loaders that the case does not apply to
# Expected:
#   path, release, reported
#   error        words of the message with which loading fails
#   serves       functions whose calls succeed
#   refuses      by function, words of the message with which its call is refused
#   adapts       functions that differ from the newest release's: refused, unless the loader takes on the loaded ABI

libraries:  # the bindings have these functions only
  cublas: {versions: 11.0-13.2, functions: [cublasDestroy_v2, cublasSetSmCountTarget, cublasSetVector_64]}
  cuda: {versions: 11.7-13.2, functions: [cuInit, cuMemCreate, cuProfilerStart, cuStreamGetDevice]}
  cudart:
    versions: 11.7-13.2
    functions: [cudaGetDeviceCount, cudaPointerGetAttributes, cudaLaunchKernelExC, cudaStreamGetDevice,
      cudaFuncGetAttributes, cudaGraphKernelNodeGetAttribute]
  cufft: {versions: 11.7-13.2, functions: [cufftDestroy]}
  cusparse:
    versions: 11.7,13.1-13.2
    functions: [cusparseDestroy, cusparseSpMVOp_bufferSize, cusparseCreateCsr, cusparseCreateConstCsr]
  hip:
    versions: 6.1-6.2,7.1  # those of wheels
    functions: [hipGetDeviceCount, hipCtxGetApiVersion, hipStreamGetId]
  nvjitlink: {versions: 13.1-13.2, functions: [nvJitLinkDestroy]}
  nvml:
    versions: 11.7-13.2
    functions: [nvmlDeviceGetCount_v2, nvmlDeviceGetSamples, nvmlDeviceGetRemappedRows_v2, nvmlDeviceGetGpuFabricInfoV]
  nvrtc: {versions: 11.7-13.2, functions: [nvrtcGetNumSupportedArchs]}
  nvvm: {versions: 11.7-13.2, functions: [nvvmCreateProgram, nvvmLLVMVersion]}

cases:
  # The release of a library that tells its version. A case with one file and no environment opens that file.

  a version of its own is mapped to a release:
    {library: cublas, files: {lib.so: {VERSION: "11,4,1"}}, release: "11.2", reported: 11.4.1}
  the first version of a release belongs to it:
    {library: cublas, files: {lib.so: {VERSION: "11,4,2"}}, release: "11.3"}
  a gap is used as the release below:
    {library: hip, files: {lib.so: {VERSION: 60342134}}, release: "6.2", reported: "6.3"}
  a newer minor version is used as the newest:
    {library: cublas, files: {lib.so: {VERSION: "13,11,0"}}, release: "13.2"}
  a newer major version is refused:
    {library: cublas, files: {lib.so: {VERSION: "14,0,0"}}, error: [$/lib.so is version 14.0, these bindings are for]}
  an older major version is refused:
    {library: cudart, files: {lib.so: {VERSION: 10020}}, error: [$/lib.so is version 10.2, these bindings are for]}
  a runtime older than the range gets no guessed layout:
    library: cudart
    files: {lib.so: {VERSION: 11040, exports: [cudaPointerGetAttributes]}}
    refuses: {cudaPointerGetAttributes: [$/lib.so, if you know which release it matches]}
  another major version serves what is the same:
    library: cudart
    files: {lib.so: {VERSION: 12040, exports: [cudaGetDeviceCount, cudaPointerGetAttributes]}}
    release: "12.4"
    serves: [cudaGetDeviceCount]
    adapts: [cudaPointerGetAttributes]
  a function that the file lacks fails alone:
    library: cublas
    files: {lib.so: {VERSION: "11,11,3", exports: [cublasDestroy_v2]}}
    serves: [cublasDestroy_v2]
    refuses:
      cublasSetSmCountTarget: [is not exported; loaded 11.8 from $/lib.so]
      cublasSetVector_64: [needs CUDA 12.0 or later; loaded 11.8 from $/lib.so]
  HIP 7.0 has the calls of 7.1:
    library: hip
    files: {lib.so: {VERSION: 70051831, exports: [hipGetDeviceCount, hipCtxGetApiVersion]}}
    reported: "7.0"
    serves: [hipGetDeviceCount, hipCtxGetApiVersion]
    refuses: {hipStreamGetId: [is not exported]}
  a pin is believed:
    library: cudart
    files: {lib.so: {VERSION: 99000, exports: [cudaPointerGetAttributes]}}
    pin: "13.0"
    release: "13.0"
    serves: [cudaPointerGetAttributes]

  # Releases outside the range. cuSPARSE's 13.3, which reports 12.8.1, gave SpMVOp_bufferSize another parameter.

  a pinned newer release refuses what differs, and serves the rest:
    library: cusparse
    files: {lib.so: {VERSION: "12,8,2", exports: &sparse [cusparseDestroy, cusparseSpMVOp_bufferSize]}}
    release: "13.2"
    serves: [cusparseDestroy]
    refuses:
      cusparseSpMVOp_bufferSize:
        - loaded $/lib.so (version 12.8.2), which is of CUDA 13.3
        - generate the bindings for a range that has 13.3
        - if you know which release it matches
  the last version before it is still served:
    library: cusparse
    files: {lib.so: {VERSION: "12,8,0", exports: *sparse}}
    serves: *sparse
  a pin serves it all the same:
    library: cusparse
    files: {lib.so: {VERSION: "12,8,2", exports: *sparse}}
    pin: "13.2"
    serves: *sparse
  a pinned release in a gap is served:
    library: cusparse
    files: {lib.so: {VERSION: "12,3,1", exports: [cusparseDestroy, cusparseCreateConstCsr]}}
    serves: [cusparseDestroy, cusparseCreateConstCsr]
  so is an older one of another major version:
    library: hip
    files: {lib.so: {VERSION: 50731921, exports: [hipGetDeviceCount]}}
    serves: [hipGetDeviceCount]
  a struct that grew into its reserved space does not differ:
    library: cudart
    files: {lib.so: {VERSION: 13050, exports: &grown [cudaFuncGetAttributes, cudaGraphKernelNodeGetAttribute]}}
    release: "13.2"
    serves: *grown
  a release newer than every pin refuses what ever changed within a major version:
    library: cudart
    files: {lib.so: {VERSION: 13990, exports: [cudaFuncGetAttributes, cudaPointerGetAttributes, cudaGraphKernelNodeGetAttribute]}}
    serves: [cudaFuncGetAttributes, cudaPointerGetAttributes]
    refuses:
      cudaGraphKernelNodeGetAttribute:
        - loaded $/lib.so (version 13.99), which is newer than every release that these bindings know
        - bindgen update
        - if you know which release it matches
  one in a gap that no pin fills is told so:
    library: hip
    files: {lib.so: {VERSION: 60342134, exports: [hipGetDeviceCount]}}
    serves: [hipGetDeviceCount]
    refuses: {hipStreamGetId: ["(version 6.3), which is between HIP 6.2 and 6.4"]}
  the HIP of ROCm 10 is used as the newest:
    library: hip
    files: {lib.so: {VERSION: 71526333, exports: &hip_7 [hipGetDeviceCount, hipCtxGetApiVersion]}}
    reported: "7.15"
    serves: *hip_7
    refuses: {hipStreamGetId: ["is not exported; loaded $/lib.so (version 7.15), which is newer than every release"]}
  a release older than every pin serves what never changed:
    library: cudart
    files: {lib.so: {VERSION: 11040, exports: [cudaGetDeviceCount]}}
    serves: [cudaGetDeviceCount]
  CUDA 11.7.0, which has no wheels, is 11.7:
    library: cusparse
    files: {lib.so: {VERSION: "11,7,3", exports: [cusparseDestroy]}}
    release: "11.7"
    serves: [cusparseDestroy]
  an older nvJitLink is called under its own suffix:
    library: nvjitlink
    files: {lib.so: {VERSION: "13,1", exports: [__nvJitLinkDestroy_13_1]}}
    serves: [nvJitLinkDestroy]
  and one outside the range under the plain name:
    library: nvjitlink
    files: {lib.so: {VERSION: "13,0", exports: [__nvJitLinkDestroy_13_0, nvJitLinkDestroy]}}
    serves: [nvJitLinkDestroy]

  # Stubs, which are only for linking.

  the driver's stub is known by its status:
    library: cuda
    files: {libcuda.so.1: {source: "int cuDriverGetVersion(void) { return 34; }", exports: [cuInit, cuMemCreate]}}
    serves: [cuInit]
    refuses: {cuMemCreate: [$/libcuda.so.1 is a stub]}
  NVML's by its folder:
    library: nvml
    files: {stubs/libnvidia-ml.so.1: {NO_KERNEL_DRIVER: 1, exports: [nvmlDeviceGetSamples]}}
    refuses: {nvmlDeviceGetSamples: [$/stubs/libnvidia-ml.so.1 is a stub]}
  any other stub is refused:
    library: cufft
    files: {stubs/libcufft.so.12: {VERSION: "0,0,0", exports: [cufftDestroy]}}
    error: [$/stubs/libcufft.so.12 is a stub]

  # A library that does not tell its version.

  its name and exports tell the release:
    library: cudart
    files: {libcudart.so.11.0: {exports: [cudaFuncGetAttributes, cudaGraphKernelNodeGetAttribute, cudaGetDeviceCount, cudaPointerGetAttributes]}}
    release: "11.7"
    reported: none
    adapts: [cudaPointerGetAttributes]
  one more export is the next release:
    library: cudart
    files: {libcudart.so.11.0: {exports: [cudaFuncGetAttributes, cudaGraphKernelNodeGetAttribute, cudaGetDeviceCount, cudaPointerGetAttributes, cudaLaunchKernelExC]}}
    release: "11.8"
  exports that fit several releases tell nothing:
    library: cudart
    files: {libcudart.so.12: {exports: [cudaFuncGetAttributes, cudaGraphKernelNodeGetAttribute, cudaGetDeviceCount, cudaPointerGetAttributes, cudaLaunchKernelExC]}}
    refuses: {cudaPointerGetAttributes: [does not tell its version, if you know which release it matches]}
  nor do exports under another name:
    library: cudart
    files: {libcudart.so.10.2: {exports: [cudaFuncGetAttributes, cudaGraphKernelNodeGetAttribute, cudaGetDeviceCount, cudaPointerGetAttributes]}}
    refuses: {cudaPointerGetAttributes: [does not tell its version]}
  another library is refused:
    {library: cudart, files: {libz.so.1: {source: int deflate;}}, error: [$/libz.so.1]}

  # The driver and NVML keep their ABI.

  a newer driver is used as the newest release:
    {library: cuda, files: {lib.so: {VERSION: 14010, exports: [cuMemCreate]}}, release: "13.2", serves: [cuMemCreate]}
  an older driver serves what never changed:
    library: cuda
    files: {lib.so: {VERSION: 11040, exports: [cuInit, cuMemCreate, cuProfilerStart]}}
    reported: "11.4"
    serves: [cuInit, cuProfilerStart]
    refuses:
      cuMemCreate: [is not the same in every release, $/lib.so, if you know]
      cuStreamGetDevice: [needs CUDA 12.8 or later]
  so does an older NVML:
    library: nvml
    files: {lib.so: {DRIVER: '"470.256.02"', LIBCUDA: 12020, exports: [nvmlDeviceGetCount_v2, nvmlDeviceGetSamples]}}
    serves: [nvmlDeviceGetCount_v2]
    refuses: {nvmlDeviceGetSamples: [is not the same in every release]}
  and one older than every branch:
    library: nvml
    files: {lib.so: {DRIVER: '"418.67"', LIBCUDA: 10010, exports: [nvmlDeviceGetCount_v2, nvmlDeviceGetSamples]}}
    serves: [nvmlDeviceGetCount_v2]
    refuses: {nvmlDeviceGetSamples: [is not the same in every release]}
  NVML goes by its driver, not by a forward-compatibility libcuda:
    {library: nvml, files: {lib.so: {DRIVER: '"550.90.07"', LIBCUDA: 13000}}, release: "12.4", reported: 550.90.7}
  Windows counts on from a branch's number:
    {library: nvml, files: {lib.so: {DRIVER: '"537.13"'}}, release: "12.2", reported: "537.13"}
  between branches libcuda cannot lift it to the next:
    {library: nvml, files: {lib.so: {DRIVER: '"565.57.01"', LIBCUDA: 13000}}, release: "12.6"}
  beyond the last branch libcuda cannot lower it:
    {library: nvml, files: {lib.so: {DRIVER: '"990.1"', LIBCUDA: 12040}}, release: "13.2"}
  a driver version that is no number leaves it to libcuda:
    {library: nvml, files: {lib.so: {DRIVER: '"N/A"', LIBCUDA: 12040}}, release: "12.4", reported: none}
  so does an NVML that cannot start:
    {library: nvml, files: {lib.so: {DRIVER: '"550.1"', LIBCUDA: 12020, NO_KERNEL_DRIVER: 1}}, release: "12.2"}
  without the light start it is started in full:
    {library: nvml, files: {lib.so: {DRIVER: '"535.86.05"', FULL_START_ONLY: 1}}, release: "12.2", reported: 535.86.5}
  an NVML that tells nothing serves what never changed:
    library: nvml
    files: {lib.so: {exports: [nvmlDeviceGetCount_v2, nvmlDeviceGetSamples]}}
    serves: [nvmlDeviceGetCount_v2]
    refuses: {nvmlDeviceGetSamples: [does not tell its version]}

  # Functions that a file exports before the headers declare them.

  one that never changed is called:
    library: nvml
    files: {lib.so: {DRIVER: '"580.178.04"', exports: [nvmlDeviceGetRemappedRows_v2]}}
    release: "13.0"
    serves: [nvmlDeviceGetRemappedRows_v2]
  unless the file lacks it:
    library: nvml
    files: {lib.so: {DRIVER: '"580.65.06"'}}
    refuses: {nvmlDeviceGetRemappedRows_v2: [needs CUDA 13.2 or later; loaded 13.0]}
  one that changed later is refused:
    library: nvml
    files: {lib.so: {DRIVER: '"545.23.08"', exports: [nvmlDeviceGetGpuFabricInfoV]}}
    refuses: {nvmlDeviceGetGpuFabricInfoV: [needs CUDA 12.4 or later; loaded 12.3]}
  it holds within a major version of any library:
    library: cudart
    files: {lib.so: {VERSION: 12060, exports: [cudaStreamGetDevice]}}
    serves: [cudaStreamGetDevice]
  and not across one:
    library: hip
    files: {lib.so: {VERSION: 60443484, exports: [hipStreamGetId]}}
    refuses: {hipStreamGetId: [is not in the headers of HIP 6.2, "(version 6.4), which is of HIP 6.4"]}

  # Numbers that are not the release.

  an interface's number and the exports tell the release:
    library: nvvm
    files: {libnvvm.so: {VERSION: "1,9", exports: [nvvmCreateProgram]}}
    release: "11.8"
    serves: [nvvmCreateProgram]
  an unknown interface is refused:
    library: nvvm
    files: {libnvvm.so: {VERSION: "3,0", exports: [nvvmCreateProgram]}}
    error: [interface 3.0]
