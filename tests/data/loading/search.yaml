# Which file every loader must find, and what it must load with it. cases.yaml explains the keys.

libraries: {}  # besides those of cases.yaml

cases:
  # The order of the search.

  a named file comes first:
    library: cublas
    files: &everywhere
      named/libcublas.so.12: {}
      variable/libcublas.so.12: {}
      loaded/libcublas.so.12: {}
      site/nvidia/cublas/lib/libcublas.so.12: {}
      conda/lib/libcublas.so.12: {}
      home/lib64/libcublas.so.12: {}
      system/libcublas.so.12: {}
    environment: {BINDGEN_CUBLAS_LIBRARY: $/variable/libcublas.so.12}
    open: $/named/libcublas.so.12
    path: $/named/libcublas.so.12
  then the variable:
    library: cublas
    files: *everywhere
    environment: {BINDGEN_CUBLAS_LIBRARY: $/variable/libcublas.so.12}
    preload: $/loaded/libcublas.so.12
    path: $/variable/libcublas.so.12
  then a copy that is loaded:
    library: cublas
    files: *everywhere
    environment: {PYTHONPATH: $/site}
    preload: $/loaded/libcublas.so.12
    path: $/loaded/libcublas.so.12
  a loaded copy wins over a newer major version:
    library: cublas
    files: {loaded/libcublas.so.11: {VERSION: "11,11,3"}, system/libcublas.so.12: {}}
    environment: {LD_LIBRARY_PATH: $/system}
    preload: $/loaded/libcublas.so.11
    path: $/loaded/libcublas.so.11
  but not over the major version that the program is for:
    library: cublas
    files: {loaded/libcublas.so.12: {}, system/libcublas.so.13: {VERSION: "13,3,0"}}
    environment: {LD_LIBRARY_PATH: $/system}
    preload: $/loaded/libcublas.so.12
    pin: "13.2"
    path: $/system/libcublas.so.13
  then wheels:
    library: cublas
    files: *everywhere
    environment: {PYTHONPATH: $/site, CONDA_PREFIX: $/conda, CUDA_HOME: $/home, LD_LIBRARY_PATH: $/system}
    path: $/site/nvidia/cublas/lib/libcublas.so.12
  then conda:
    library: cublas
    files: *everywhere
    environment: {CONDA_PREFIX: $/conda, CUDA_HOME: $/home, LD_LIBRARY_PATH: $/system}
    path: $/conda/lib/libcublas.so.12
  then a home:
    library: cublas
    files: *everywhere
    environment: {CUDA_HOME: $/home, LD_LIBRARY_PATH: $/system}
    path: $/home/lib64/libcublas.so.12
  then the system:
    library: cublas
    files: *everywhere
    environment: {LD_LIBRARY_PATH: $/system}
    path: $/system/libcublas.so.12
  an earlier place wins over a newer major version:
    library: cublas
    files: {home/lib/libcublas.so.11: {VERSION: "11,11,3"}, system/libcublas.so.12: {}}
    environment: {CUDA_HOME: $/home, LD_LIBRARY_PATH: $/system}
    path: $/home/lib/libcublas.so.11
  in one place the newest major version wins:
    library: cublas
    files: {home/lib/libcublas.so.12: {}, home/lib/libcublas.so.13: {VERSION: "13,1,0"}}
    environment: {CUDA_HOME: $/home}
    path: $/home/lib/libcublas.so.13
  a file that does not load is passed over:
    library: cublas
    files:
      conda/lib/libcublas.so.12: {source: "extern int missing; int *user = &missing;"}
      home/lib/libcublas.so.12: {}
    environment: {CONDA_PREFIX: $/conda, CUDA_HOME: $/home}
    path: $/home/lib/libcublas.so.12
  a variable that names no file ends the search:
    library: cublas
    files: {system/libcublas.so.12: {}}
    environment: {BINDGEN_CUBLAS_LIBRARY: $/absent.so, LD_LIBRARY_PATH: $/system}
    error: [cannot load $/absent.so (from BINDGEN_CUBLAS_LIBRARY)]
  the current folder is never searched, and failure says what was:
    library: hip
    files:
      libamdhip64.so.7: {VERSION: 70100000}
      lib/libamdhip64.so.7: {VERSION: 70100000}
      _rocm_sdk_core/lib/libamdhip64.so.7: {VERSION: 70100000}
    environment: {ROCM_PATH: ., PYTHONPATH: $, CONDA_PREFIX: $/conda}
    error:
      - libamdhip64.so.7 or libamdhip64.so.6 was not found
      - "pip's wheels: not in _rocm_sdk_core"
      - "CONDA_PREFIX: not in $/conda"
      - "HIP_PATH: not set"
      - "the system: libamdhip64.so.6"
      - "a usual place: not in /opt/rocm"
      - To get it, install ROCm's HIP runtime
      - set BINDGEN_HIP_LIBRARY
  the driver is not conda's:
    library: cuda
    files: {conda/lib/libcuda.so.1: {VERSION: 13000}, system/libcuda.so.1: {VERSION: 12040}}
    environment: {CONDA_PREFIX: $/conda, LD_LIBRARY_PATH: $/system}
    path: $/system/libcuda.so.1
  NVML is not conda's:
    library: nvml
    files: {conda/lib/libnvidia-ml.so.1: {LIBCUDA: 13000}, system/libnvidia-ml.so.1: {LIBCUDA: 12040}}
    environment: {CONDA_PREFIX: $/conda, LD_LIBRARY_PATH: $/system}
    path: $/system/libnvidia-ml.so.1

  # What a library needs.

  what it links against is taken from beside it:
    library: cublas
    files:
      a/libcublasLt.so.12: {source: int lt = 1;}
      a/libcublas.so.12: {NEEDS_LT: 1, links: a/libcublasLt.so.12}
    open: $/a/libcublas.so.12
    release: "12.4"
  so is what it opens later, of its own major version:
    library: nvrtc
    files:
      a/libnvrtc-builtins.so.12.9: {source: int builtins;}
      a/libnvrtc-builtins.so.13.0: {source: int builtins;}
      a/libnvrtc.so.13: {}
    open: $/a/libnvrtc.so.13
    reported: "13.0"
    serves: [nvrtcGetNumSupportedArchs]

  # Names and folders that change with the release.

  a pinned release is sought under its own name:
    library: cufft
    files: {system/libcufft.so.11: {VERSION: "11,2,1"}, system/libcufft.so.12: {VERSION: "12,2,0"}}
    environment: {LD_LIBRARY_PATH: $/system}
    pin: "13.2"
    path: $/system/libcufft.so.12
  an older name is found too:
    library: cufft
    files: {system/libcufft.so.11: {VERSION: "11,2,1"}}
    environment: {LD_LIBRARY_PATH: $/system}
    release: "12.4"
  a home may name a folder in it:
    library: nvvm
    files: {home/nvvm/lib64/libnvvm.so.4: {VERSION: "2,0", exports: [nvvmCreateProgram, nvvmLLVMVersion]}}
    environment: {CUDA_HOME: $/home}
    path: $/home/nvvm/lib64/libnvvm.so.4
    release: "13.2"
  a file that lacks what it needs is not called missing:
    library: cufft
    files: {elsewhere/libneeded.so: {source: "int x;"}, system/libcufft.so.12: {VERSION: "12,2,0", links: elsewhere/libneeded.so}}
    environment: {LD_LIBRARY_PATH: $/system}
    error: [was found, libneeded.so]
