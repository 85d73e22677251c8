# What a pointer to one item means. These rules are broad, so they come first.
schema: 1
rules:
  # The header calls most results [in,out], but the library reads only those that the next rule names.
  - {functions: "*", points_to: [number, enum, pointer, record], const: false, direction: out}
  - functions:
      - amdsmi_get_cpu_enabled_commands
      - amdsmi_get_cpu_svi3_vr_controller_temp
      - amdsmi_set_cpu_dfc_ctrl
      - amdsmi_set_cpu_pwr_efficiency_mode
      - amdsmi_set_cpu_rail_isofreq_policy
    param: [r_mask, rail_selection, rail_index, dfc_ctrl, utilization, ppt_limit, rail_isofreq_policy]
    direction: inout
  - {functions: "amdsmi_get_gpu_metrics_*", type: "gpu_metric_*", direction: out}  # each is one array

  - functions: "amdsmi_get_*"
    except: "*_cper*"
    points_to: char
    const: false
    direction: out
    rank: text
    length: len|uuid_length|cuid_length|length
functions:
  amdsmi_init:
    params: {init_flags: {default: AMDSMI_INIT_AMD_GPUS}}
  amdsmi_gpu_control_counter:
    params: {cmd_args: {memory: host, size: 0, reason: the library never reads it}}
