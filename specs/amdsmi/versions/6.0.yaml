schema: 1
absent:
  - {names: [amdsmi_get_metrics_table], reason: "only its prototype declares its struct, so no C program can pass one"}
functions:
  amdsmi_get_esmi_err_msg: {skip: "it returns the address of its own argument; ROCm 6.1 returns a status"}

  # These take a CPU socket's handle or an index, which 6.1 drops. The later calls keep the plain names.
  amdsmi_cpu_apb_disable: {name: cpu_apb_disable_v6_0}
  amdsmi_cpu_apb_enable: {name: cpu_apb_enable_v6_0}
  amdsmi_first_online_core_on_cpu_socket: {name: first_online_core_on_cpu_socket_v6_0}
  amdsmi_get_cpu_cclk_limit: {name: get_cpu_cclk_limit_v6_0}
  amdsmi_get_cpu_core_boostlimit: {name: get_cpu_core_boostlimit_v6_0}
  amdsmi_get_cpu_core_current_freq_limit: {name: get_cpu_core_current_freq_limit_v6_0}
  amdsmi_get_cpu_core_energy: {name: get_cpu_core_energy_v6_0}
  amdsmi_get_cpu_current_io_bandwidth: {name: get_cpu_current_io_bandwidth_v6_0}
  amdsmi_get_cpu_current_xgmi_bw: {name: get_cpu_current_xgmi_bw_v6_0}
  amdsmi_get_cpu_ddr_bw: {name: get_cpu_ddr_bw_v6_0}
  amdsmi_get_cpu_dimm_power_consumption: {name: get_cpu_dimm_power_consumption_v6_0}
  amdsmi_get_cpu_dimm_temp_range_and_refresh_rate: {name: get_cpu_dimm_temp_range_and_refresh_rate_v6_0}
  amdsmi_get_cpu_dimm_thermal_sensor: {name: get_cpu_dimm_thermal_sensor_v6_0}
  amdsmi_get_cpu_fclk_mclk: {name: get_cpu_fclk_mclk_v6_0}
  amdsmi_get_cpu_hsmp_proto_ver: {name: get_cpu_hsmp_proto_ver_v6_0}
  amdsmi_get_cpu_prochot_status: {name: get_cpu_prochot_status_v6_0}
  amdsmi_get_cpu_pwr_svi_telemetry_all_rails: {name: get_cpu_pwr_svi_telemetry_all_rails_v6_0}
  amdsmi_get_cpu_smu_fw_version: {name: get_cpu_smu_fw_version_v6_0}
  amdsmi_get_cpu_socket_c0_residency: {name: get_cpu_socket_c0_residency_v6_0}
  amdsmi_get_cpu_socket_current_active_freq_limit: {name: get_cpu_socket_current_active_freq_limit_v6_0}
  amdsmi_get_cpu_socket_energy: {name: get_cpu_socket_energy_v6_0}
  amdsmi_get_cpu_socket_freq_range: {name: get_cpu_socket_freq_range_v6_0}
  amdsmi_get_cpu_socket_lclk_dpm_level: {name: get_cpu_socket_lclk_dpm_level_v6_0}
  amdsmi_get_cpu_socket_power: {name: get_cpu_socket_power_v6_0}
  amdsmi_get_cpu_socket_power_cap: {name: get_cpu_socket_power_cap_v6_0}
  amdsmi_get_cpu_socket_power_cap_max: {name: get_cpu_socket_power_cap_max_v6_0}
  amdsmi_get_cpu_socket_temperature: {name: get_cpu_socket_temperature_v6_0}
  amdsmi_set_cpu_core_boostlimit: {name: set_cpu_core_boostlimit_v6_0}
  amdsmi_set_cpu_df_pstate_range: {name: set_cpu_df_pstate_range_v6_0}
  amdsmi_set_cpu_gmi3_link_width_range: {name: set_cpu_gmi3_link_width_range_v6_0}
  amdsmi_set_cpu_pcie_link_rate: {name: set_cpu_pcie_link_rate_v6_0}
  amdsmi_set_cpu_pwr_efficiency_mode: {name: set_cpu_pwr_efficiency_mode_v6_0}
  amdsmi_set_cpu_socket_boostlimit: {name: set_cpu_socket_boostlimit_v6_0}
  amdsmi_set_cpu_socket_lclk_dpm_level: {name: set_cpu_socket_lclk_dpm_level_v6_0}
  amdsmi_set_cpu_socket_power_cap: {name: set_cpu_socket_power_cap_v6_0}
  amdsmi_set_cpu_xgmi_width: {name: set_cpu_xgmi_width_v6_0}
