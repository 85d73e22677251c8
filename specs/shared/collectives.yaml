# The calls that NCCL and RCCL share. <api> starts the names of the runtime's types: cuda or hip.
schema: 1
formulas:
  all_parts(): (count|sendcount|recvcount) * ncclCommCount(comm) * sizeof(datatype)  # one for each rank
rules:
  - {functions: [ncclGetVersion, ncclGetErrorString], blocking: false}
  - {functions: "p*ccl*", skip: it is the same call under a name for profilers}
  - {functions: ncclCommDestroy, position: first, destroys: true}
  - {functions: ncclCommAbort, position: first, destroys: also}
  - {functions: "*", type: <api>Stream_t, memory: stream}
  # A communicator that does not block goes on with a call after it has returned; `ncclCommGetAsyncError` tells when.
  - {functions: "nccl*", except: ["ncclGet*", "ncclParam*", "ncclMem*"], succeeds_on: ncclInProgress}
  # Results.
  - {functions: "nccl*", points_to: [number, enum, pointer], const: false, direction: out}
  - {functions: [ncclGetUniqueId, ncclCommGetUniqueId, ncclGroupSimulateEnd], position: last, direction: out}
  - {functions: "ncclCommInitRank*", position: first, on_failure: true}  # so that it can be aborted
  # In a group, or without blocking, these write their result after they return. So the caller gives its room.
  - functions: [ncclCommSplit, ncclCommShrink, ncclCommGrow, ncclCommWindowRegister]
    param: [newcomm, win]
    direction: in
    rank: address
    memory: host
    length: 1
  - {functions: "ncclCommInitRank*", param: config, access: read}
  - {functions: [ncclCommSplit, ncclCommShrink, ncclCommGrow], param: config, access: read}
  # Buffers, which hold `count` items of the `datatype`.
  - functions: "nccl*"
    without: [size]
    param: [sendbuff, recvbuff, buff, localbuff]
    memory: device
    holds: datatype
    size: (count|sendcount|recvcount) * sizeof(datatype)
  - functions: [ncclSend, ncclRecv, ncclBcast, "ncclBroadcast*", "nccl*Gather*", "ncclScatter*", "ncclAlltoAll*",
                ncclAllToAll, ncclAllToAllv, ncclPutSignal]
    param: [sendbuff, recvbuff, buff, localbuff]
    holds: -1 if sizeof(datatype) == 1 else datatype  # these only move their items, so any may go as bytes
  - {functions: "ncclReduceScatter*", param: sendbuff, size: all_parts()}
  - {functions: "ncclAllGather*", param: recvbuff, size: all_parts()}
  - {functions: ["ncclAlltoAll*", ncclAllToAll, "ncclScatter*"], param: sendbuff, size: all_parts()}
  - {functions: ["ncclAlltoAll*", ncclAllToAll, "ncclGather*"], param: recvbuff, size: all_parts()}
  # Only the root uses these.
  - {functions: [ncclReduce, ncclReduceConfig, "ncclGather*"], param: recvbuff, when: ncclCommUserRank(comm) == root}
  - {functions: ["ncclBroadcast*", "ncclScatter*"], param: sendbuff, when: ncclCommUserRank(comm) == root}
  - {functions: [ncclCommRegister, ncclCommWindowRegister], param: buff, memory: device, access: read, size: size}
  # The constants that integer parameters take. A selection brings them along.
  - {functions: ncclCommSplit, flags: NCCL_SPLIT_NOCOLOR}
  - {functions: ncclCommShrink, flags: NCCL_SHRINK_*}
  - {functions: ncclCommWindowRegister, flags: NCCL_WIN_*}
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
    params: {scalar: {access: read, holds: datatype, on_device: residence == ncclScalarDevice}}
attributes:
  ncclInt8: int8_t
  ncclChar: int8_t
  ncclUint8: uint8_t
  ncclInt32: int32_t
  ncclInt: int32_t
  ncclUint32: uint32_t
  ncclInt64: int64_t
  ncclUint64: uint64_t
  ncclFloat16: float16
  ncclHalf: float16
  ncclFloat32: float
  ncclFloat: float
  ncclFloat64: double
  ncclDouble: double
  ncclBfloat16: bfloat16
  ncclFloat8e4m3: float8_e4m3
  ncclFloat8e5m2: float8_e5m2
  ncclNumTypes: {reason: it counts the types}
