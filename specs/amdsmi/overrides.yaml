schema: 1
style:
  prefixes: [AMDSMI_, amdsmi_]
  words: {P2P: p2p}
  spare_fields: [reserved, "reserved[0-9]*", rsvd]
  error: AmdSmiError
rules:
  - {functions: [amdsmi_status_code_to_string, amdsmi_get_lib_version], blocking: false}
types:
  bdf_: {name: BdfFields}  # these three would clash with the types that hold them, or with a namesake
  engine_usage_: {name: ProcEngineUsage}
  fabric_info_: {name: FabricInfoByVersion}
  amdsmi_gpu_ras_policy_v4_0_t: {name: GpuRasPolicyV4}
  amdsmi_counter_command_t: {member_prefixes: [AMDSMI_CNTR_CMD_]}
  amdsmi_event_group_t: {member_prefixes: [AMDSMI_EVNT_GRP_]}
  amdsmi_event_type_t: {member_prefixes: [AMDSMI_EVNT_]}
  amdsmi_fw_block_t: {member_prefixes: [AMDSMI_FW_ID_, FW_ID_]}
  AMDSMI_IO_LINK_TYPE: {member_prefixes: [AMDSMI_IOLINK_TYPE_]}
  amdsmi_io_link_type_t: {member_prefixes: [AMDSMI_IOLINK_TYPE_]}
  amdsmi_power_profile_preset_masks_t: {member_prefixes: [AMDSMI_PWR_PROF_PRST_]}
