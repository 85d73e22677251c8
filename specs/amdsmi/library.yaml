# Its releases are ROCm's. The library has numbers of its own, which `since` and `used_as` give.
schema: 3
title: AMD SMI
toolkit: ROCm
packages:  # each ships AMD's header
  - - {package: libamd-smi-dev, source: debian}
    - {package: tensorflow-rocm, folder: tensorflow/include/external/local_config_rocm/rocm/rocm/include, only: amd_smi}
headers:
  include: [amd_smi/amdsmi.h]
  owns: [amd_smi/amdsmi.h]
  defines: [ENABLE_ESMI_LIB]  # the calls for CPUs, which AMD's and Debian's builds have
since:  # the releases with no pin are for `--include`
  "5.7": 23.2.0
  "6.0": 23.4.0
  "6.1": 24.5.2
  "6.2": "24.6"
  "6.3": "24.7"
  "6.4": "25.25"
  "7.0": "26.0"
  "7.1": "26.1"
  "7.2": "26.2"
  "7.13": "26.4"
  "7.14": "26.5"
  "10.0": "27.0"
  "10.1": "27.1"
status:
  type: amdsmi_status_t
  text: amdsmi_status_code_to_string
  too_small: [AMDSMI_STATUS_INSUFFICIENT_SIZE, AMDSMI_STATUS_OUT_OF_RESOURCES]  # the lists of processes give the second
version_macro:  # the year went in 7.0, and the major version took its place
  expression: >-
    defined(AMDSMI_LIB_VERSION_YEAR)
    ? AMDSMI_LIB_VERSION_YEAR * 10000 + AMDSMI_LIB_VERSION_MAJOR * 100 + AMDSMI_LIB_VERSION_MINOR
    : AMDSMI_LIB_VERSION_MAJOR * 10000 + AMDSMI_LIB_VERSION_MINOR * 100
  scale: [10000, 100, 1]
counters: ["AMDSMI_LIB_VERSION_*", "*_LAST", "*__MAX"]
loader:
  uses_errno: false
  unstable_abi: true
  linux:
    - libamd_smi.so.27
    - libamd_smi.so.26
    - libamd_smi.so.25
    - libamd_smi.so.24
    - libamd_smi.so.23
    - libamd_smi.so.1  # ROCm 5.7
    - libamd_smi.so.0  # Debian's build of 6.1
    - libamd_smi.so
  wheels: [_rocm_sdk_core]
  homes: [ROCM_PATH, ROCM_HOME]
  folders: [/opt/rocm]
  install: install ROCm's amd-smi-lib
  not_exported: {"6.1": [amdsmi_get_cpusocket_handles, amdsmi_get_cpucore_handles]}
  probe:
    symbol: amdsmi_get_lib_version
    style: struct
    fields: {5.7-6.4: [year, major, minor], 7.0-latest: [major, minor, release]}
    between: [amdsmi_init, amdsmi_shut_down]  # before 6.4 it answers only while it runs
    light_start: {symbol: amdsmi_init, flags: 0}  # with no kind of processor, it opens no device
  # The versions whose headers no package has. AMD's Python packages declare those up to ROCm 7.0, and 10.0. Each entry
  # lists what they declare otherwise, and the functions that they lack.
  used_as:
    23.4.0:  # ROCm 6.0.2 added two fields, and reports the version of 6.0.0
      {of: "6.0", release: "6.0", without: [amdsmi_gpu_cache_info_t]}
    24.5.0:
      of: "6.1"
      release: "6.1"
      without: [amdsmi_error_count_t, amdsmi_pcie_info_t, "amdsmi_card_form_factor_t", "AMDSMI_CARD_FORM_FACTOR_*",
                amdsmi_get_gpu_process_list, "*_process_isolation", "*_xgmi_plpd", amdsmi_set_gpu_clear_sram_data]
    24.5.1: {of: "6.1", release: "6.1", without: ["*_process_isolation", amdsmi_set_gpu_clear_sram_data]}
    "24.6":
      of: "6.2"
      release: "6.1"
      without: [amdsmi_asic_info_t, amdsmi_board_info_t, amdsmi_clk_info_t, amdsmi_vram_type_t, "VRAM_TYPE_*",
                "amdsmi_?et_dpm_policy", amdsmi_set_gpu_clear_sram_data, amdsmi_get_cpucore_handles,
                amdsmi_get_cpusocket_handles, "AMDSMI_*_LENGTH"]
    24.7-25.1:
      of: "6.3"
      release: "6.1"
      without: [amdsmi_asic_info_t, amdsmi_board_info_t, amdsmi_clk_info_t, amdsmi_evt_notification_data_t,
                amdsmi_gpu_metrics_t, amdsmi_utilization_counter_t, amdsmi_vram_type_t, "VRAM_TYPE_*",
                amdsmi_link_type_t, "AMDSMI_LINK_TYPE_*", amdsmi_compute_partition_type_t, "COMPUTE_PARTITION_*",
                "amdsmi_?et_dpm_policy", "amdsmi_reset_gpu_*_partition", amdsmi_set_gpu_clear_sram_data,
                amdsmi_get_cpucore_handles, amdsmi_get_cpusocket_handles, "AMDSMI_*_LENGTH", "MAX_EVENT_*"]
    "25.25":  # the year is 25, and the major version already has that number too
      of: "6.4"
      release: "10.1"
      without:
        [amdsmi_board_info_t, amdsmi_dpm_policy_t, amdsmi_enumeration_info_t, amdsmi_evt_notification_data_t,
         amdsmi_fw_info_t, amdsmi_gpu_metrics_t, amdsmi_od_volt_freq_data_t, amdsmi_power_info_t,
         amdsmi_process_info_t, amdsmi_ras_feature_t, amdsmi_topology_nearest_t, amdsmi_vbios_info_t, amdsmi_version_t,
         amdsmi_violation_status_t, amdsmi_vram_info_t, amdsmi_link_type_t, "AMDSMI_LINK_TYPE_*",
         AMDSMI_STATUS_MORE_DATA, "amdsmi_?et_cpu_pwr_efficiency_mode", amdsmi_set_cpu_df_pstate_range, "*_cper*",
         amdsmi_get_cpu_affinity_with_scope, amdsmi_get_cpu_cores_per_socket, amdsmi_get_cpu_model_name,
         amdsmi_get_cpu_socket_count, "amdsmi_get_*_busy_percent",
         # Those that 7.0 lacks too:
         "*_fabric_*", "amdsmi_get_nic_*", "*_ttm_*", "*_ptl_*", "*_uma_*", "*_mem_alloc_mode", "*_floor_freq_limit",
         "*_cpu_?c6_enable", "*_cpu_dfc_ctrl", "*_cpu_dimm_sb_reg", "*_cpu_rail_isofreq_policy", "*_cpu_sdps_limit",
         "*_cpu_xgmi_pstate_range", amdsmi_get_cpu_core_ccd_power, amdsmi_get_cpu_enabled_commands,
         amdsmi_get_cpu_freq_range, amdsmi_get_cpu_svi3_vr_controller_temp, amdsmi_get_cpu_tdelta,
         amdsmi_get_gpu_device_cuid, amdsmi_get_gpu_process_list_by_pid, amdsmi_get_node_handle, amdsmi_get_npm_info,
         amdsmi_get_supported_power_cap, amdsmi_get_tray_info]
    # Nothing declares 7.1 to 7.14. They get the calls that are the same in 7.0, 10.0 and 10.1, less those that AMD's
    # changelog says were otherwise in between: for a while, a CPU's power was a double.
    "26.0":
      of: "7.0"
      release: "10.1"
      without: &rocm_7
        [amdsmi_enumeration_info_t, amdsmi_gpu_metrics_t, amdsmi_name_value_t, amdsmi_od_volt_freq_data_t,
         amdsmi_ras_feature_t, amdsmi_topology_nearest_t, "amdsmi_?et_cpu_*power*", "amdsmi_?et_cpu_pwr_*",
         amdsmi_set_cpu_df_pstate_range,
         "*_fabric_*", "amdsmi_get_nic_*", "*_ttm_*", "*_ptl_*", "*_uma_*", "*_mem_alloc_mode", "*_floor_freq_limit",
         "*_cpu_?c6_enable", "*_cpu_dfc_ctrl", "*_cpu_dimm_sb_reg", "*_cpu_rail_isofreq_policy", "*_cpu_sdps_limit",
         "*_cpu_xgmi_pstate_range", amdsmi_get_cpu_enabled_commands, amdsmi_get_cpu_freq_range,
         amdsmi_get_cpu_svi3_vr_controller_temp, amdsmi_get_cpu_tdelta, amdsmi_get_gpu_device_cuid,
         amdsmi_get_gpu_process_list_by_pid, amdsmi_get_node_handle, amdsmi_get_npm_info,
         amdsmi_get_supported_power_cap, amdsmi_get_tray_info, amdsmi_get_vcn_busy_percent]
    26.1-26.3: {of: 7.1-7.12, release: "10.1", without: *rocm_7}
    "26.4": {of: "7.13", release: "10.1", without: *rocm_7}
    "26.5": {of: "7.14", release: "10.1", without: *rocm_7}
    "27.0":
      {of: "10.0", release: "10.1", without: [amdsmi_enumeration_info_t, amdsmi_get_gpu_device_cuid, amdsmi_get_tray_info]}
fake:
  not_supported: AMDSMI_STATUS_NOT_SUPPORTED
  invalid_argument: AMDSMI_STATUS_INVAL
  counting_succeeds: ["amdsmi_get_*"]
  trusts_room: [amdsmi_get_gpu_bad_page_info]
  rules: {files: fake.yaml}
