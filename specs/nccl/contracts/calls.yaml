schema: 1
rules:
  - {functions: "*", type: cudaStream_t, memory: stream}
  # Results. A communicator that does not block is there even if the call raises ncclInProgress.
  - {functions: "nccl*", points_to: [number, enum, pointer], const: false, direction: out}
  - {functions: [ncclGetUniqueId, ncclCommGetUniqueId, ncclGroupSimulateEnd], position: last, direction: out}
  - {functions: "ncclCommInitRank*", position: first, on_failure: true}
  # In a group, or without blocking, these write their result after they return. So the caller gives its room.
  - functions: [ncclCommSplit, ncclCommShrink, ncclCommGrow, ncclCommWindowRegister]
    param: [newcomm, win]
    direction: in
    rank: address
    memory: host
    length: 1
    keep: forever
  - {functions: "ncclCommInitRank*", param: config, access: read}
  - {functions: [ncclCommSplit, ncclCommShrink, ncclCommGrow], param: config, access: read}
  # Buffers, which hold `count` items of the `datatype`.
  - functions: "nccl*"
    without: [size]
    param: [sendbuff, recvbuff, buff, localbuff]
    memory: device
    size: (count|sendcount|recvcount) * sizeof(datatype)
  - {functions: "ncclReduceScatter*", param: sendbuff, size: recvcount * ncclCommCount(comm) * sizeof(datatype)}
  - {functions: "ncclAllGather*", param: recvbuff, size: sendcount * ncclCommCount(comm) * sizeof(datatype)}
  - {functions: ["ncclAlltoAll*", "ncclScatter*"], param: sendbuff, size: count * ncclCommCount(comm) * sizeof(datatype)}
  - {functions: ["ncclAlltoAll*", "ncclGather*"], param: recvbuff, size: count * ncclCommCount(comm) * sizeof(datatype)}
  - {functions: [ncclCommRegister, ncclCommWindowRegister], param: buff, memory: device, size: size}
  - {functions: "ncclParam*", param: key, optional: false}
functions:
  ncclMemFree:
    params: {ptr: {memory: device, size: 0}}
  ncclCommDeregister:
    params: {handle: {memory: handle}}
  ncclCommInitAll:
    params:
      comm: {direction: out, length: ndev}
      devlist: {length: ndev}
  ncclCommShrink:
    params: {excludeRanksList: {direction: in, length: excludeRanksCount}}
  ncclCommInitRankScalable:
    params: {commIds: {length: nId, optional: false}}
  ncclRedOpCreatePreMulSum:
    params: {scalar: {access: read, size: sizeof(datatype)}}
  ncclWaitSignal:
    params: {signalDescs: {length: nDesc}}
  ncclParamGet:
    params: {out: {memory: host, size: maxLen}}
  ncclParamGetAllParameterKeys:
    params: {table: {rank: borrowed, filled: tableLen}}
members:
  - {types: [ncclCollConfig_t, ncclConfigExt_t], field: [ext, next], access: read}
  - {types: ncclConfigExt_t, field: val.raw, access: read, reason: only the vendor that defines the option knows its size}
attributes:
  ncclInt8: int8_t
  ncclChar: int8_t
  ncclUint8: uint8_t
  ncclInt32: int32_t
  ncclInt: int32_t
  ncclUint32: uint32_t
  ncclInt64: int64_t
  ncclUint64: uint64_t
  ncclFloat16: uint16_t
  ncclHalf: uint16_t
  ncclFloat32: float
  ncclFloat: float
  ncclFloat64: double
  ncclDouble: double
  ncclBfloat16: uint16_t
  ncclFloat8e4m3: uint8_t
  ncclFloat8e5m2: uint8_t
  ncclNumTypes: {reason: it counts the types}
