# Libraries that change their structs freely, the version's among them. cases.yaml explains the keys, but for:
#
#   project      of a library: the folder here with its bindgen.yaml, spec and headers
#   large        of a library: its headers are Debian's, so only `make test-large` runs its cases

libraries:  # besides those of cases.yaml
  meter: {project: meter, versions: 1.0-2.0, functions: &meter [meterPing, meterRead, meterGetLimits, meterReset]}
  amdsmi:
    large: true
    versions: 5.7-10.1
    functions: &smi [amdsmi_get_gpu_id, amdsmi_get_gpu_activity, amdsmi_get_gpu_asic_info, amdsmi_get_gpu_metrics_info,
      amdsmi_get_gpu_cache_info, amdsmi_get_cpu_socket_power, amdsmi_get_gpu_kfd_info]

cases:
  a version struct is read by its old layout:
    library: meter
    files: {lib.so: {VERSION: "2024,1,0,3", exports: *meter}}
    release: "1.0"
    reported: 1.0.3
    serves: [meterPing, meterRead]
    adapts: [meterReset]
  and by its new one:
    {library: meter, files: {lib.so: {VERSION: "2,0,7", exports: *meter}}, release: "2.0", reported: 2.0.7, serves: *meter}
  a version beyond every layout is read by the newest:
    {library: meter, files: {lib.so: {VERSION: "3,4,0"}}, error: [$/lib.so is version 3.4, these bindings are for]}
  a struct that fits two layouts tells no version:  # as 2.1.5 or as 1.5.0
    library: meter
    files: {lib.so: {VERSION: "2,1,5,0", exports: *meter}}
    refuses: {meterReset: [does not tell its version]}
  nor does one that is not written:
    library: meter
    files: {lib.so: {source: "int meterGetVersion(void) { return 1; }", exports: *meter}}
    refuses: {meterReset: [does not tell its version]}
  nor one that fits none:
    library: meter
    files: {lib.so: {VERSION: "0,0,9,1", exports: *meter}}
    refuses: {meterReset: [does not tell its version]}

  an unknown version of an unstable library is passed no struct:
    library: meter
    files: {lib.so: {VERSION: "2,3,0", exports: *meter}}
    serves: [meterPing]
    refuses:
      meterRead: [is newer than every release that these bindings know, --include]
      meterReset: [is newer than every release]
  nor is one between two releases:
    library: meter
    files: {lib.so: {VERSION: "2024,1,1,0", exports: *meter}}
    serves: [meterPing]
    refuses: {meterRead: [is between Meter 1.0 and 2.0]}
  a version with no headers is refused the calls that reach a type that differs:
    library: meter
    files: {lib.so: {VERSION: "2024,1,2,9", exports: *meter}}
    serves: [meterPing, meterRead]
    refuses: {meterGetLimits: [is a build of Meter 1.2 whose headers these bindings have not read]}
  it may have a major version that no release has:
    library: meter
    files: {lib.so: {VERSION: "7,3,8", exports: *meter}}
    serves: [meterPing, meterGetLimits, meterReset]
    refuses: {meterRead: [(version 7.3.8), is a build of Meter 1.8 to 1.9]}
  the version before those is still refused, though the old layout would read it as 1.3:
    {library: meter, files: {lib.so: {VERSION: "7,1,3"}}, error: [$/lib.so is version 7.1]}

  # AMD SMI. Its version had a year before ROCm 7, and before 6.4 it must be started to tell it.

  AMD SMI is started with no device to tell its version:
    library: amdsmi
    files: {lib.so: {VERSION: "24,5,2,0", MUST_RUN: 1, exports: *smi}}
    release: "6.1"
    reported: 24.5.2
    serves: [amdsmi_get_gpu_id, amdsmi_get_gpu_activity]
    adapts: [amdsmi_get_gpu_asic_info]
  AMD SMI with no year:
    {library: amdsmi, files: {lib.so: {VERSION: "27,1,4", exports: *smi}}, release: "10.1", reported: 27.1.4, serves: *smi}
  AMD SMI of ROCm 7 is found, and serves what its neighbours share:
    library: amdsmi
    files: {rocm/lib/libamd_smi.so.26: {VERSION: "26,2,1", exports: *smi}}
    environment: {ROCM_PATH: $/rocm}
    serves: [amdsmi_get_gpu_id, amdsmi_get_gpu_asic_info]
    refuses:
      amdsmi_get_gpu_metrics_info: [(version 26.2.1), is a build of ROCm 7.1 to 7.12, --include]
      amdsmi_get_cpu_socket_power: [is a build of ROCm 7.1 to 7.12]
  two builds of AMD SMI that report one version are refused the call that differs:
    library: amdsmi
    files: {lib.so: {VERSION: "23,4,0,0", MUST_RUN: 1, exports: *smi}}
    release: "6.0"
    serves: [amdsmi_get_gpu_id]
    refuses: {amdsmi_get_gpu_cache_info: [ROCm 6.0]}
  an AMD SMI that may have a function is not told that it needs a later release:
    library: amdsmi
    files: {lib.so: {VERSION: "24,7,1,0", MUST_RUN: 1, exports: *smi}}
    refuses: {amdsmi_get_gpu_kfd_info: [is not in the headers of ROCm 6.1, is a build of ROCm 6.3]}
  a later AMD SMI is passed no struct:
    library: amdsmi
    files: {lib.so: {VERSION: "27,2,0", exports: *smi}}
    serves: [amdsmi_get_gpu_id]
    refuses: {amdsmi_get_gpu_activity: [is newer than every release that these bindings know]}
  an AMD SMI of another major version is refused:
    library: amdsmi
    files: {rocm/lib/libamd_smi.so: {VERSION: "28,0,0"}}
    environment: {ROCM_PATH: $/rocm}
    error: [is version 28.0, ROCm 5.7]
