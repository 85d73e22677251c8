# Libraries that never tell their release. cases.yaml and layouts.yaml explain the keys.

libraries:  # besides those of cases.yaml
  dial: {project: dial, versions: 1.0-2.0, functions: &dial [dialPing, dialTune, dialTurn, dialSet, dialSpin, dialLock]}
  hipblas:
    large: true
    versions: 5.7-7.2
    functions: [hipblasSgemm, hipblasStrmm, hipblasGemmEx, hipblasSaxpy_64, hipblasSgemm_64, hipblasSetWorkspace]
    uncalled: [hipblasGemmEx_v2, hipblasStrmmOutofplace]  # bound too, but the newest release lacks them

cases:
  the exports tell the release:
    library: dial
    files: {libdial.so.1: {exports: [dialPing, dialTune, dialTurn, dialSet]}}
    release: "1.0"
    serves: [dialPing]
    adapts: [dialTune]
    refuses: {dialLock: [needs Dial 2.0 or later; loaded $/libdial.so.1 as 1.0]}
  also of a file with no version in its name:
    {library: dial, files: {libdial.so: {exports: *dial}}, release: "2.0", serves: *dial}
  a parameter that became another enum differs, unless macros keep the members' names and values:
    library: dial
    files: {libdial.so.1: {exports: [dialPing, dialTune, dialTurn, dialSet, dialSpin]}}
    release: "1.1"
    serves: [dialSet, dialTune]
    adapts: [dialTurn]
    not_for: [cython]  # where each enum is a type, so that the call has a variant for each
  if they fit no release, the file's name tells the major version:
    library: dial
    files: {libdial.so.1: {exports: [dialPing, dialTune, dialTurn]}}
    serves: [dialPing]
    adapts: [dialTurn]
    refuses:
      dialTune: ["which does not tell its release, and may be of any Dial 1.x; if you know which release"]
      dialSpin: [is not exported]
  what differs only between major versions is then served:
    {library: dial, files: {libdial.so.2: {exports: [dialPing, dialTurn]}}, serves: [dialPing, dialTurn]}
  without a major version, only what never changed is served:
    library: dial
    files: {libdial.so: {exports: [dialPing, dialTurn]}}
    serves: [dialPing]
    refuses: {dialTurn: [which does not tell its version; if you know which release]}
  but the exports tell it if only its releases have them all:
    library: dial
    files: {libdial.so: {exports: [dialPing, dialTurn, dialLock]}}
    serves: [dialPing, dialTurn, dialLock]
    refuses: {dialTune: [may be of any Dial 2.x]}

  # hipBLAS. Each file has those of the functions that AMD's header of that release declares.

  hipBLAS of HIP 5.7 has another trmm:
    library: hipblas
    files: {libhipblas.so.1: {exports: [hipblasSgemm, hipblasStrmm, hipblasStrmmOutofplace, hipblasGemmEx]}}
    release: "5.7"
    serves: [hipblasSgemm]
    adapts: [hipblasStrmm, hipblasGemmEx]
    refuses: {hipblasSgemm_64: [needs HIP 6.4 or later; loaded $/libhipblas.so.1 as 5.7]}
  that of 6.2 lies between two pins:
    library: hipblas
    files: {libhipblas.so.2: {exports: &of_6_2 [hipblasSgemm, hipblasStrmm, hipblasGemmEx, hipblasGemmEx_v2, hipblasSaxpy_64]}}
    serves: &on_6_2 [hipblasSgemm, hipblasStrmm, hipblasSaxpy_64]
    adapts: [hipblasGemmEx]
    refuses: &not_on_6_2
      hipblasSgemm_64: [is not exported, may be of any HIP 6.x]
      hipblasSetWorkspace: ["7.2", may be of any HIP 6.x]
  and is told apart under a name with no version, as in PyTorch's wheels:
    {library: hipblas, files: {libhipblas.so: {exports: *of_6_2}}, serves: *on_6_2, adapts: [hipblasGemmEx], refuses: *not_on_6_2}
  that of 6.3 is used as 6.4:
    library: hipblas
    files: {libhipblas.so.2: {exports: [hipblasSgemm, hipblasStrmm, hipblasGemmEx, hipblasGemmEx_v2, hipblasSaxpy_64, hipblasSgemm_64]}}
    release: "6.4"
    serves: [hipblasSgemm, hipblasSgemm_64]
    adapts: [hipblasGemmEx]
  that of 7.0 is found in ROCm's folder, and used as 7.2:
    library: hipblas
    files:
      rocm/lib/libhipblas.so.3:
        exports: &of_7 [hipblasSgemm, hipblasStrmm, hipblasGemmEx, hipblasSaxpy_64, hipblasSgemm_64, hipblasSetWorkspace]
    environment: {ROCM_PATH: $/rocm}
    path: $/rocm/lib/libhipblas.so.3
    release: "7.2"
    serves: *of_7
  so is that of ROCm 10, which only adds functions:
    library: hipblas
    files: {libhipblas.so.3.8: {source: "int hipblasGetVersion, hipblasSyrkEx;", exports: *of_7}}
    release: "7.2"
    serves: *of_7
