# NCCL and RCCL. ../extents.yaml explains the sections, and nccl.c has the communicator.
functions: "(n|ms)ccl.*"

parameters:
  # RCCL's pieces, with a start and a length for each rank.
  - {names: "(send|recv)[cC]ounts|[sr](displs|DisPls)", extent: "read RANKS"}
  - {functions: ncclAllToAllv, names: sendbuff, side: device, extent: "end_of(pointer({sdispls}), pointer({sendcounts})) * attribute_size({datatype})"}
  - {functions: ncclAllToAllv, names: recvbuff, side: device, extent: "end_of(pointer({rdispls}), pointer({recvcounts})) * attribute_size({datatype})"}
  - {functions: mscclRunAlgo, names: "sendBuff|recvBuff", side: device, extent: unknown}

  # The buffers that only the root uses, and those with a part for each rank.
  - {functions: "ncclReduce(Config)?", names: recvbuff, side: device, extent: &root "({root} == RANK) * {count} * attribute_size({datatype})"}
  - {functions: "ncclBroadcast.*", names: sendbuff, side: device, extent: *root}
  - {functions: "ncclGather.*", names: recvbuff, side: device, extent: &parts "({root} == RANK) * RANKS * {sendcount|recvcount|count} * attribute_size({datatype})"}
  - {functions: "ncclScatter.*", names: sendbuff, side: device, extent: *parts}
  - {functions: "ncclAllGather.*", names: recvbuff, side: device, extent: &all "RANKS * {sendcount|recvcount|count} * attribute_size({datatype})"}
  - {functions: "ncclReduceScatter.*", names: sendbuff, side: device, extent: *all}
  - {functions: "ncclAll[tT]oAll.*", names: "sendbuff|recvbuff", side: device, extent: *all}
  - {names: "(send|recv|local)?buff|acc", side: device, extent: "{sendcount|recvcount|count} * attribute_size({datatype})"}

  - {functions: ".*Register", names: buff, side: device, extent: "read {size}"}
  - {names: scalar, extent: "read attribute_size({datatype})"}
  - {functions: ncclCommInitAll, names: "comm|devlist", extent: "{ndev}"}
  - {names: excludeRanksList, extent: "read {excludeRanksCount}"}
  - {names: commIds, extent: "read {nId}"}
  - {names: signalDescs, extent: "read {nDesc}"}
  - {functions: ncclParamGet, names: out, extent: "{maxLen}"}
  - {functions: ncclParamGetAllParameterKeys, names: table, extent: lent}
  - {functions: "ncclMemFree|ncclCommDeregister", names: "ptr|handle", extent: none}

scenes:
  - {having: datatype, arguments: {datatype: ncclFloat32, root: 2, residence: ncclScalarHostImmediate}}
  - functions: ncclAllToAllv  # the furthest piece is not the last, and an empty one lies beyond it
    arguments: {sendcounts: [2, 5, 1], sdispls: [0, 4, 2], recvcounts: [3, 1, 0], rdispls: [2, 0, 90]}
  - {having: datatype, name: of, each: {datatype: "(?!ncclNumTypes).*"}}
  - {having: root, name: on another rank than the root, arguments: {root: 0}}
  - {functions: "nccl(Reduce|Gather)(Config)?", name: with nothing to receive into, arguments: {root: 0, recvbuff: null}}
  - {functions: "nccl(Broadcast|Scatter)(Config)?", name: with nothing to send, arguments: {root: 0, sendbuff: null}}
  - {having: residence, name: on the device, arguments: {residence: ncclScalarDevice}, sides: {scalar: device}}

attributes:
  nccl(U?[iI]nt8|Char|Float8.*|NumTypes): char
  nccl(Half|B?[fF]loat16): short
  nccl(U?[iI]nt(32)?|Float(32)?): int
  nccl(U?[iI]nt64|Float64|Double): long long
