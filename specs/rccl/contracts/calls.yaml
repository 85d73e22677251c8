# What NCCL lacks; shared/collectives.yaml has the rest. Read against RCCL's collectives.cc and msccl.cc.
schema: 1
rules:
  - {functions: ncclAllReduceWithBias, param: acc, memory: device, holds: datatype, size: count * sizeof(datatype)}
  # The format of an 8-bit float depends on the GPU, so those go by their width alone.
  - functions: ["ncclAllReduce*", "ncclReduce*", ncclRedOpCreatePreMulSum]
    param: [sendbuff, recvbuff, acc, scalar]
    holds: -1 if sizeof(datatype) == 1 and datatype > ncclUint8 else datatype
  # A piece for each rank, with a start and a length of its own.
  - functions: [ncclAllToAllv, mscclRunAlgo]
    param: [sendcounts, sdispls, recvcounts, rdispls, sendCounts, sDisPls, recvCounts, rDisPls]
    length: ncclCommCount(comm)
    optional: false
  - {functions: ncclAllToAllv, param: sendbuff, size: "reach(sdispls, sendcounts, ncclCommCount(comm)) * sizeof(datatype)"}
  - {functions: ncclAllToAllv, param: recvbuff, size: "reach(rdispls, recvcounts, ncclCommCount(comm)) * sizeof(datatype)"}
  - functions: mscclRunAlgo
    param: [sendBuff, recvBuff]
    memory: device
    reason: the file that the algorithm was loaded from decides how much it uses
  - {functions: mscclRunAlgo, param: stream, keeps: stream}
functions:
  mscclLoadAlgo:
    params:
      mscclAlgoFilePath: {optional: false}
      mscclAlgoHandle: {direction: out}
