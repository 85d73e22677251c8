# The constants that integer parameters and fields take. A selection brings them along.
schema: 1
rules:
  - {functions: amdsmi_init, flags: amdsmi_init_flags_t}
  - {functions: amdsmi_set_gpu_event_notification_mask, flags: amdsmi_evt_notification_type_t}
  - {functions: amdsmi_get_gpu_ecc_enabled, flags: amdsmi_gpu_block_t}
  - {functions: amdsmi_get_gpu_cper_entries, flags: amdsmi_cper_sev_t}
  - {functions: amdsmi_alloc_fabric_telemetry, flags: amdsmi_fabric_telemetry_category_mask_t}
types:
  amdsmi_gpu_cache_info_t: {flags: "amdsmi_cache_*_type_t"}
  amdsmi_power_profile_status_t: {flags: amdsmi_power_profile_preset_masks_t}
