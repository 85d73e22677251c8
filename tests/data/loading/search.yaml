# Which file every loader must find, and what it must load with it. cases.yaml explains the keys, but for:
#
#   conda        given: the folder of a conda environment that holds the program, or its Python
#   loads        expected: all the files, but the library, that the process has loaded in the end
#
# A file with `opens` loads those names as it is loaded itself, as a real library does at its first call.

libraries:  # besides those of cases.yaml
  cudnn: {versions: "8.9,9.10", functions: [cudnnDestroy]}
  cusolverdn: {versions: "12.9,13.0", functions: [cusolverDnDestroy]}
  hiprtc: {versions: "6.2", functions: [hiprtcDestroyProgram]}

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

  # A copy that a wheel bundles.

  a loaded copy with a hashed name is taken:
    library: cudart
    files: {bundled/libcudart-1a2b3c4d.so.13.0.96: {VERSION: 13000}, system/libcudart.so.13: {VERSION: 13010}}
    environment: {LD_LIBRARY_PATH: $/system}
    preload: $/bundled/libcudart-1a2b3c4d.so.13.0.96
    path: $/bundled/libcudart-1a2b3c4d.so.13.0.96
  its name still helps to tell its release:
    library: cudart
    files: {bundled/libcudart-d0da41ae.so.11.0: {exports: [cudaFuncGetAttributes, cudaGraphKernelNodeGetAttribute, cudaGetDeviceCount, cudaPointerGetAttributes]}}
    release: "11.7"
  a longer name is no hashed name:
    library: cudart
    files: {loaded/libcudart-stubbed1.so.13: {VERSION: 13000}, system/libcudart.so.13: {VERSION: 13010}}
    environment: {LD_LIBRARY_PATH: $/system}
    preload: $/loaded/libcudart-stubbed1.so.13
    path: $/system/libcudart.so.13

  # conda and ROCm's wheels.

  a conda environment needs no activating:
    library: nvvm
    files:
      own/nvvm/lib64/libnvvm.so.4: &nvvm {VERSION: "2,0", exports: [nvvmCreateProgram, nvvmLLVMVersion]}
      active/nvvm/lib64/libnvvm.so.4: *nvvm
      home/nvvm/lib64/libnvvm.so.4: *nvvm
      system/libnvvm.so.4: *nvvm
    environment: {CONDA_PREFIX: $/active, CUDA_HOME: $/home, LD_LIBRARY_PATH: $/system}
    conda: own
    path: $/own/nvvm/lib64/libnvvm.so.4
  the active one comes next:
    library: nvvm
    files: {active/nvvm/lib64/libnvvm.so.4: *nvvm, home/nvvm/lib64/libnvvm.so.4: *nvvm}
    environment: {CONDA_PREFIX: $/active, CUDA_HOME: $/home}
    conda: own
    path: $/active/nvvm/lib64/libnvvm.so.4
  conda's NVVM is also sought where Windows has it:
    library: nvvm
    files: {conda/Library/nvvm/lib64/libnvvm.so.4: *nvvm}
    environment: {CONDA_PREFIX: $/conda}
    path: $/conda/Library/nvvm/lib64/libnvvm.so.4
  HIP is found in ROCm's wheel:
    library: hip
    files:
      system/libhsa-runtime64.so.1: &part {source: int part;}
      site/_rocm_sdk_core/lib/libhsa-runtime64.so.1: *part
      site/_rocm_sdk_core/lib/libamdhip64.so.7: {VERSION: 70100000, links: system/libhsa-runtime64.so.1}
    environment: &wheels {PYTHONPATH: $/site, LD_LIBRARY_PATH: $/system}
    path: $/site/_rocm_sdk_core/lib/libamdhip64.so.7
    loads: [site/_rocm_sdk_core/lib/libhsa-runtime64.so.1]
  so is hipRTC:
    library: hiprtc
    files:
      system/libamd_comgr.so.2: *part
      site/_rocm_sdk_core/lib/libamd_comgr.so.2: *part
      site/_rocm_sdk_core/lib/libhiprtc.so.6: {exports: [hiprtcDestroyProgram], opens: [libamd_comgr.so.2]}
    environment: *wheels
    path: $/site/_rocm_sdk_core/lib/libhiprtc.so.6
    loads: [site/_rocm_sdk_core/lib/libamd_comgr.so.2]

  # The driver limits the major version.

  of two major versions the one that the driver can run wins:
    library: cudart
    files: &two-majors
      r570/libcuda.so.1: {source: "int cuDriverGetVersion(int *v) { *v = 12080; return 0; }"}
      r580/libcuda.so.1: {source: "int cuDriverGetVersion(int *v) { *v = 13000; return 0; }"}
      r470/libcuda.so.1: {source: "int cuDriverGetVersion(int *v) { *v = 11040; return 0; }"}
      stub/libcuda.so.1: {source: "int cuDriverGetVersion(int *v) { return 34; }"}
      site/nvidia/cuda_runtime/lib/libcudart.so.12: {VERSION: 12090}
      site/nvidia/cu13/lib/libcudart.so.13: {VERSION: 13000}
    environment: {PYTHONPATH: $/site, LD_LIBRARY_PATH: $/r570, BINDGEN_CUDA_LIBRARY: ""}
    path: $/site/nvidia/cuda_runtime/lib/libcudart.so.12
  the driver is the one that its variable names:
    library: cudart
    files: *two-majors
    environment: {PYTHONPATH: $/site, LD_LIBRARY_PATH: $/r570, BINDGEN_CUDA_LIBRARY: $/r580/libcuda.so.1}
    path: $/site/nvidia/cu13/lib/libcudart.so.13
  if the driver can run neither, the newest wins:
    library: cudart
    files: *two-majors
    environment: {PYTHONPATH: $/site, BINDGEN_CUDA_LIBRARY: $/r470/libcuda.so.1}
    path: $/site/nvidia/cu13/lib/libcudart.so.13
  as it does if the driver does not tell:
    library: cudart
    files: *two-majors
    environment: {PYTHONPATH: $/site, BINDGEN_CUDA_LIBRARY: $/stub/libcuda.so.1}
    path: $/site/nvidia/cu13/lib/libcudart.so.13

  # A fake or a tracer, by the recipe of docs/testing.md.

  a preloaded file wins over a wheel:
    library: cudart
    files: {fake/libcudart.so.13: {VERSION: 13000}, site/nvidia/cu13/lib/libcudart.so.13: {VERSION: 13000}}
    environment: {PYTHONPATH: $/site, LD_PRELOAD: $/fake/libcudart.so.13}
    path: $/fake/libcudart.so.13

  # What a library needs.

  its dependencies come from their wheels, whatever the system has:
    library: cusolverdn
    files:
      system/libnvJitLink.so.12: *part
      system/libcusparse.so.12: *part
      system/libcusolver.so.11: {}
      site/nvidia/nvjitlink/lib/libnvJitLink.so.12: *part
      site/nvidia/cusparse/lib/libcusparse.so.12: {<<: *part, links: system/libnvJitLink.so.12}
      site/nvidia/cusolver/lib/libcusolver.so.11: {links: system/libcusparse.so.12}
    environment: *wheels
    path: $/site/nvidia/cusolver/lib/libcusolver.so.11
    loads: [site/nvidia/nvjitlink/lib/libnvJitLink.so.12, site/nvidia/cusparse/lib/libcusparse.so.12]
  also from another site-packages:
    library: cusolverdn
    files:
      other/nvidia/cusparse/lib/libcusparse.so.12: *part
      site/nvidia/cusolver/lib/libcusolver.so.11: {links: other/nvidia/cusparse/lib/libcusparse.so.12}
    environment: &two-sites {PYTHONPATH: "$/site:$/other"}
    path: $/site/nvidia/cusolver/lib/libcusolver.so.11
    loads: [other/nvidia/cusparse/lib/libcusparse.so.12]
  and never from the wheels of another major version:
    library: cusolverdn
    files:
      site/nvidia/cusparse/lib/libcusparse.so.12: *part
      site/nvidia/nvjitlink/lib/libnvJitLink.so.12: *part
      other/nvidia/cu13/lib/libcusparse.so.12: *part
      site/nvidia/cu13/lib/libcusolver.so.12: {VERSION: "12,0,4", links: other/nvidia/cu13/lib/libcusparse.so.12}
    environment: *two-sites
    path: $/site/nvidia/cu13/lib/libcusolver.so.12
    loads: [other/nvidia/cu13/lib/libcusparse.so.12]
  a library that the system finds has them from its own folder too:
    library: cusolverdn
    files:
      older/libcusparse.so.12: *part
      system/libcusparse.so.12: *part
      system/libcusolver.so.11: {links: system/libcusparse.so.12}
    environment: {LD_LIBRARY_PATH: "$/older:$/system"}
    path: $/system/libcusolver.so.11
    loads: [system/libcusparse.so.12]
  its parts come from its own wheel, each after those that it links against:
    library: cudnn
    files:
      system/libcublasLt.so.13: *part
      system/libcudnn_graph.so.9: *part
      system/libcudnn_ops.so.9: *part
      system/libcudnn_adv.so.9: *part
      site/nvidia/cu13/lib/libcublasLt.so.13: *part
      site/nvidia/cudnn/lib/libcudnn_graph.so.9: *part
      site/nvidia/cudnn/lib/libcudnn_ops.so.9: {<<: *part, links: system/libcudnn_graph.so.9}
      site/nvidia/cudnn/lib/libcudnn_adv.so.9: {<<: *part, links: system/libcudnn_ops.so.9, opens: [libcublasLt.so.13]}
      site/nvidia/cudnn/lib/libcudnn.so.9: {opens: [libcudnn_adv.so.9]}
    environment: *wheels
    loads:
      - site/nvidia/cu13/lib/libcublasLt.so.13
      - site/nvidia/cudnn/lib/libcudnn_graph.so.9
      - site/nvidia/cudnn/lib/libcudnn_ops.so.9
      - site/nvidia/cudnn/lib/libcudnn_adv.so.9
  a copy that is loaded gets its parts too:
    library: nvrtc
    files: {a/libnvrtc-builtins.so.13.0: *part, a/libnvrtc.so.13: {}}
    environment: {}
    preload: $/a/libnvrtc.so.13
    serves: [nvrtcGetNumSupportedArchs]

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
