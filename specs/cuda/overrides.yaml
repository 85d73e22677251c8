schema: 1
style:
  prefixes: [CUDA, cuda, CU, cu]
  per_thread_suffixes: [_ptsz, _ptds]
  error: CUDAError
  words: {P2P: P2p, HtoD: Htod, DtoH: Dtoh, DtoD: Dtod, DtoA: Dtoa, AtoD: Atod, HtoA: Htoa, AtoH: Atoh, AtoA: Atoa, D2D: D2d}
  binary_fields: [bytes, "reserved*", luid, internal]
rules:
  # A pointer to one number, enum or handle is a result. Beside a count it may be an array, so a function that
  # has one keeps its addresses until a later rule says what they are.
  - functions: "*"
    without: [count, len, "num[A-Z_]*", "nb[A-Z]*", "*MaskSize"]
    points_to: [number, enum, pointer]
    const: false
    direction: out
  - functions: ["cu*Count", "cu*Occupancy*", "cu*Texture1DLinearMaxWidth", "cu*MipmappedArrayCreate", cuLogicalEndpointIdReserve]
    points_to: [number, pointer]
    const: false
    direction: out
  - functions: ["cu*GraphAdd*Node*", cuModuleLoadDataEx, "cuLibraryLoad*", cuDevResourceGenerateDesc, cuCtxCreate]
    position: first
    points_to: pointer
    direction: out
  - {functions: "*", param: [stateOut, failIdx, errorIndex], direction: out}
  - {functions: "*StreamGetCaptureInfo", param: "*_out", direction: out}
  # Structs that the call fills.
  - functions: ["cu*Get*", "cu*ExportPointer", cuGraphExecUpdate, "cuTensorMapEncode*"]
    except: ["cu*GetAccess", "cuMemGet*MemPool"]
    points_to: record
    const: false
    direction: out
  # Text.
  - functions: [cuDeviceGetName, cuDeviceGetPCIBusId, cuGraphInstantiate, cuLogsDumpToMemory]
    points_to: char
    const: false
    direction: out
    rank: text
    length: len|bufferSize|size
  - {functions: cuDeviceGetLuid, param: luid, direction: out, rank: bytes, length: 8}
  # Host arrays that go in. Their length is the sequence's.
  - {functions: "*", param: [dependencies, dependencyData], length: numDependencies}
  - functions: [cuGraphAddDependencies, cuGraphRemoveDependencies]
    param: [from, to, edgeData]
    length: numDependencies
  - {functions: "cu*ExternalSemaphoresAsync", param: [extSemArray, paramsArray], length: numExtSems}
  - {functions: "cu*BatchAsync", param: [dsts, srcs, dptrs, sizes], length: count}
  - {functions: "cu*BatchAsync", param: [attrs, attrsIdxs], length: numAttrs}
  - {functions: "cu*BatchAsync", param: [prefetchLocs, prefetchLocIdxs], length: numPrefetchLocs}
  - {functions: "cu*BatchAsync", param: opList, length: numOps}
  - functions: ["cu*SetAccess", "cuGraphics*Resources", cuStreamBatchMemOp, cuMemMapArrayAsync, cuMemBatchDecompressAsync, "cu*AtomicCapabilities"]
    param: [desc, map, resources, paramArray, paramsArray, mapInfoList, operations]
    length: count
  - {functions: [cuModuleLoadDataEx, "cuLink*"], param: [options, optionValues], length: numOptions}
  - {functions: "cuLibraryLoad*", param: [jitOptions, jitOptionsValues], length: numJitOptions}
  - {functions: "cuLibraryLoad*", param: [libraryOptions, libraryOptionValues], length: numLibraryOptions}
  - {functions: "cu*GetAttributes", param: [data, dataSizes], length: numAttributes}
  - {functions: "cu*GetAttributes", param: attributes, points_to: enum, length: numAttributes}
  - {functions: "cu*MultiDevice", param: launchParamsList, length: numDevices}
  - {functions: cuCtxCreate, param: paramsArray, length: numParams}
  - {functions: cuDevResourceGenerateDesc, param: resources, length: nbResources}
  - {functions: cuDevSmResourceSplit, param: groupParams, length: nbGroups}
  - {functions: "cuTensorMapEncode*", param: [globalDim, boxDim, elementStrides], length: tensorRank}
  - {functions: "cuTensorMapEncode*", param: [globalStrides, "pixelBox*"], points_to: number, rank: array}
  - {functions: cuTexRefSetBorderColor, param: pBorderColor, direction: in, length: 4}
  # Host arrays that come back. Where the length is a pointer, the function is first asked for it.
  - functions: ["cuGraphGet*", "cuGraphNodeGetDepend*"]
    param: [nodes, rootNodes, from, to, edgeData, dependencies, dependentNodes]
    direction: out
    length: numNodes|numRootNodes|numEdges|numDependencies|numDependentNodes
  - {functions: "cu*Enumerate*", param: [functions, kernels], direction: out, length: numFunctions|numKernels}
  - {functions: "cu*AtomicCapabilities", param: capabilities, direction: out, length: count}
  - {functions: cuLogicalEndpointQuery, param: queryStatus, direction: out, length: count}
  - {functions: cuDeviceGetCliqueInfo, param: cliqueInfo, direction: out, length: count}
  - {functions: "cuDevSmResourceSplit*", param: result, direction: out, length: nbGroups}
  - {functions: "cuDevSmResourceSplit*", param: [remainder, remaining], direction: out}
  - {functions: cuTexRefGetBorderColor, param: pBorderColor, direction: out, length: 4}
  - {functions: cuGLGetDevices, param: pCudaDevices, direction: out, length: cudaDeviceCount, filled: pCudaDeviceCount}
  - {functions: cuGLGetDevices, param: pCudaDeviceCount, direction: out}
  - {functions: cuMemGetLocationInfo, param: location_out, direction: in, rank: address, memory: host}
  # Values that go in and come back changed.
  - functions: ["cuLogsDump*", "cuCoredump?etAttribute*"]
    param: [iterator, size]
    points_to: number
    direction: inout
  - {functions: "cuEGLStream*", except: "cuEGLStream*Connect*", param: [conn, pStream], direction: inout}
  - {functions: cuThreadExchangeStreamCaptureMode, param: mode, direction: inout}
  # Kernels.
  - {functions: "cu*Launch*Kernel*", param: kernelParams, points_to: pointer, direction: in, rank: arguments}
  - {functions: "cu*Launch*Kernel*", param: extra, direction: in, rank: address, memory: host}
  # Where memory lies.
  - {functions: "*", type: CUdeviceptr, memory: device}
  - {functions: "*", param: [srcHost, dstHost, image, code], memory: host}
  # Statuses that are answers.
  - {functions: [cuStreamQuery, cuEventQuery], false_on: CUDA_ERROR_NOT_READY}
  - functions: [cuGetErrorName, cuGetErrorString, cuDriverGetVersion, cuDeviceGet, cuDeviceGetCount, cuDeviceGetAttribute, cuCtxGetCurrent]
    blocking: false
# Exported for old binaries. Most take 32-bit pointers or sizes.
superseded: [
  cuArray3DCreate, cuArray3DGetDescriptor, cuArrayCreate, cuArrayGetDescriptor, cuCtxCreate, cuCtxDestroy,
  cuCtxPopCurrent, cuCtxPushCurrent, cuDevicePrimaryCtxRelease, cuDevicePrimaryCtxReset, cuDevicePrimaryCtxSetFlags,
  cuDeviceTotalMem, cuEventDestroy, cuGLCtxCreate, cuGLGetDevices, cuGLMapBufferObject, cuGLMapBufferObjectAsync,
  cuGraphInstantiate, cuGraphicsResourceGetMappedPointer, cuGraphicsResourceSetMapFlags, cuIpcOpenMemHandle,
  cuLinkAddData, cuLinkAddFile, cuLinkCreate, cuMemAlloc, cuMemAllocHost, cuMemAllocPitch, cuMemFree,
  cuMemGetAddressRange, cuMemGetInfo, cuMemHostGetDevicePointer, cuMemHostRegister, cuMemcpy2D, cuMemcpy2DAsync,
  cuMemcpy2DUnaligned, cuMemcpy3D, cuMemcpy3DAsync, cuMemcpyAtoA, cuMemcpyAtoD, cuMemcpyAtoH, cuMemcpyAtoHAsync,
  cuMemcpyDtoA, cuMemcpyDtoD, cuMemcpyDtoDAsync, cuMemcpyDtoH, cuMemcpyDtoHAsync, cuMemcpyHtoA, cuMemcpyHtoAAsync,
  cuMemcpyHtoD, cuMemcpyHtoDAsync, cuMemsetD16, cuMemsetD2D16, cuMemsetD2D32, cuMemsetD2D8, cuMemsetD32, cuMemsetD8,
  cuModuleGetGlobal, cuStreamBeginCapture, cuStreamDestroy, cuTexRefGetAddress, cuTexRefSetAddress,
  cuTexRefSetAddress2D, cuTexRefSetAddress2D_v2, cuVDPAUCtxCreate,
]
