schema: 1
style:
  prefixes: [NCCL, nccl]
  words: {AlltoAll: AllToAll}
  binary_fields: [internal]
  error: NCCLError
types:
  cudaEvent_t: {name: Event}
  cudaStream_t: {name: Stream}
  ncclConfig_t: {initializer: NCCL_CONFIG_INITIALIZER, flags: [NCCL_CONFIG_UNDEF_*, NCCL_CTA_POLICY_*]}
  ncclSimInfo_t: {initializer: NCCL_SIM_INFO_INITIALIZER}
  ncclCollConfig_t: {initializer: NCCL_COLLCONFIG_INITIALIZER}
  ncclEncryptionConfig_t: {initializer: NCCL_ENCRYPTION_CONFIG_INITIALIZER}
revisions:
  - of: 2.30
    packages: [2.30.3, 2.30.4]
    reports: []
    layouts: [ncclConfig_t]
    reason: it lacks the last field there, and the library copies only what it knows
  - of: 2.30
    packages: [2.30.4]
    reports: []
    layouts: [ncclParamHandle_t]
    reason: it names the struct there and not the pointer, and calls pass the pointer all the same
