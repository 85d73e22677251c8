# What NCCL and RCCL go on using after a call.
schema: 1
streams:
  in_progress: 7  # ncclInProgress
rules:
  # In a group, or on a communicator that does not block, a call is carried out after it has returned.
  - {functions: ncclGroupStart, group: start}
  - {functions: [ncclGroupEnd, ncclGroupSimulateEnd], group: end}
  - functions: &transfers
      ["ncclAllGather*", "ncclAllReduce*", "ncclAlltoAll*", ncclAllToAll, ncclAllToAllv,
       ncclBcast, "ncclBroadcast*", "ncclGather*", "ncclReduce*", "ncclScatter*", ncclSend, ncclRecv, ncclPutSignal]
    param: stream
    keeps: stream
  - {functions: *transfers, param: comm, keeps: progress}
  - {functions: [ncclCommSplit, ncclCommShrink, ncclCommGrow, ncclCommWindowRegister], param: comm, keeps: progress}
  - {functions: ncclCommGetAsyncError, param: asyncError, progress_of: comm}
  - {functions: [ncclCommDestroy, ncclCommAbort], param: comm, ends: progress}
  - {functions: [ncclCommDestroy, ncclCommAbort, ncclCommFinalize], waits: some}

  # What belongs to a communicator. Buffers in the same pages share one registration, which is counted.
  - functions: ncclCommRegister
    param: buff
    keep: ["ncclCommDeregister(comm, handle)", ncclCommDestroy(comm), ncclCommAbort(comm)]
    counted: true
  - functions: ncclCommWindowRegister
    param: buff
    keep: ["ncclCommWindowDeregister(comm, win)", ncclCommDestroy(comm), ncclCommAbort(comm)]
    written_to: win
  - functions: ncclRedOpCreatePreMulSum
    param: scalar
    keep: ["ncclRedOpDestroy(op, comm)", ncclCommDestroy(comm), ncclCommAbort(comm)]
  - {functions: ["ncclAllReduce*", "ncclReduce*"], param: op, uses: "ncclRedOpDestroy(op, comm)"}
  # A communicator stores the pointers to the names in its configuration.
  - {functions: "ncclCommInitRank*", param: config, keep: [ncclCommDestroy(comm|newcomm), ncclCommAbort(comm|newcomm)]}
  - functions: [ncclCommSplit, ncclCommShrink, ncclCommGrow]
    param: config
    keep: [ncclCommDestroy(newcomm), ncclCommAbort(newcomm)]
    written_to: newcomm
