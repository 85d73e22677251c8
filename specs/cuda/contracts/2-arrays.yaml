# Host arrays.
schema: 1
rules:
  # Those that go in. Their length is the sequence's.
  - {functions: "cu*BatchAsync", param: opList, optional: false}
  - functions: ["cu*SetAccess", "cuGraphics*Resources", cuStreamBatchMemOp, cuMemMapArrayAsync,
                cuMemBatchDecompressAsync, "cu*AtomicCapabilities"]
    param: [desc, map, resources, paramArray, paramsArray, mapInfoList, operations]
    length: count
    optional: false
  - {functions: cuCtxCreate, param: paramsArray, length: numParams}

  # A tensor map has no stride for its first dimension, and no corner for its first and last.
  - {functions: "cuTensorMapEncode*", param: [globalDim, boxDim, elementStrides], length: tensorRank, optional: false}
  - {functions: "cuTensorMapEncode*", param: globalStrides, length: tensorRank - 1, optional: false}
  - {functions: "cuTensorMapEncode*", param: "pixelBox*", points_to: number, length: tensorRank - 2, optional: false}

  # Those that come back. Where the length is a pointer, the function is first asked for it.
  - functions: "cu*Enumerate*"
    param: [functions, kernels]
    direction: out
    length: numFunctions|numKernels
    unused: 0
functions:
  cuD3D11GetDevices:
    params:
      devices: {direction: out, length: room, filled: found}
      found: {direction: out}
  cuGLGetDevices:
    params:
      pCudaDevices: {direction: out, length: cudaDeviceCount, filled: pCudaDeviceCount}
      pCudaDeviceCount: {direction: out}
  cuDeviceGetCliqueInfo:  # it says how many it wrote, and never how many there are
    params: {cliqueInfo: {direction: out, length: count, room: 256}}
  cuDevSmResourceSplit:
    forms:
      dev_sm_resource_split_into:  # with None for the result, it only fills in the groups' sizes
        params: {result: {rank: address, memory: host, length: nbGroups}}
  cuMemGetLocationInfo:
    params:
      location_out:  # the last term leaves a granularity of zero for the driver to refuse
        direction: out
        length: (size + summaryGranularity - 1) / (summaryGranularity + (summaryGranularity == 0))
