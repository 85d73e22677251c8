# What RCCL lacks; shared/collectives.yaml has the rest.
schema: 1
streams:
  from_driver: true
  needs_driver: true
rules:
  - {functions: "ncclParam*", param: key, optional: false}
  - {functions: ncclCommRevoke, flags: NCCL_REVOKE_*}
  - {functions: ncclCommSuspend, flags: NCCL_SUSPEND_*}
functions:
  ncclWaitSignal:
    params: {signalDescs: {length: nDesc}}
  ncclParamGet:
    params: {out: {memory: host, size: maxLen}}
  ncclParamGetAllParameterKeys:
    params: {table: {rank: borrowed, filled: tableLen}}
members:
  - {types: [ncclCollConfig_t, ncclConfigExt_t], field: [ext, next], access: read}
  - {types: ncclConfigExt_t, field: val.raw, access: read, reason: only the vendor that defines the option knows its size}
