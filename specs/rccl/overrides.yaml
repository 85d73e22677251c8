schema: 1
style:
  prefixes: [NCCL, nccl]
  binary_fields: [internal]
  error: RCCLError
types:
  hipStream_t: {name: Stream}
  ncclConfig_t: {initializer: NCCL_CONFIG_INITIALIZER, flags: [NCCL_CONFIG_UNDEF_*, NCCL_CTA_POLICY_*]}
  ncclSimInfo_t: {initializer: NCCL_SIM_INFO_INITIALIZER}
