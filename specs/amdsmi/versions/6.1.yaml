schema: 1
functions:
  amdsmi_set_xgmi_plpd:
    params: {plpd_id: {name: policy_id}}
  amdsmi_set_cpu_df_pstate_range: {name: set_cpu_df_pstate_range_v6_1}  # its maximum comes before its minimum
  amdsmi_set_cpu_pwr_efficiency_mode: {name: set_cpu_pwr_efficiency_mode_v6_1}  # it takes only the mode
