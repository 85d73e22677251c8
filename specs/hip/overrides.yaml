schema: 1
style:
  prefixes: [HIP, hip]
  version_suffix: '_v\d+|R\d{4}'
  per_thread_suffixes: [_spt]
  error: HIPError
  words: {P2P: P2p, HtoD: Htod, DtoH: Dtoh, DtoD: Dtod, DtoA: Dtoa, AtoD: Atod, HtoA: Htoa, AtoH: Atoh, AtoA: Atoa, D2D: D2d, HIP_DEPRECATED: HIP_DEPRECATION, PciDomainId: PciDomain}
  binary_fields: [bytes, "reserved*", luid, internal]
rules:
  # A pointer to one number, enum or handle is a result. Beside a count it may be an array, so a function that
  # has one keeps its addresses until a later rule says what they are.
  - functions: "*"
    without: [count, len, "num[A-Z_]*", "nb[A-Z]*", "*MaskSize"]
    points_to: [number, enum, pointer]
    const: false
    direction: out
  - functions: ["hip*Count", "hip*Occupancy*", "hip*Texture1DLinearMaxWidth", "hip*MipmappedArrayCreate", hipMallocMipmappedArray]
    points_to: [number, pointer]
    const: false
    direction: out
  - functions: ["hip*GraphAdd*Node*", hipModuleLoadDataEx, "hipLibraryLoad*", hipCtxCreate, hipExtStreamCreateWithCUMask]
    position: first
    points_to: pointer
    direction: out
  - {functions: "*", param: [stateOut, failIdx], direction: out}
  - {functions: "*StreamGetCaptureInfo", param: "*_out", direction: out}
  # Structs that the call fills.
  - functions: ["hip*Get*", "hip*ExportPointer", hipMalloc3D, hipGraphExecUpdate]
    except: ["hip*GetAccess", hipMipmappedArrayGetLevel]
    points_to: record
    const: false
    direction: out
  # Text.
  - functions: [hipDeviceGetName, hipDeviceGetPCIBusId, hipGraphInstantiate]
    points_to: char
    const: false
    direction: out
    rank: text
    length: len|bufferSize
  # Host arrays that go in. Their length is the sequence's.
  - {functions: "*", param: [dependencies, pDependencies, dependencyData], length: numDependencies|pNumDependencies}
  - {functions: [hipGraphAddDependencies, hipGraphRemoveDependencies], param: [from, to], length: numDependencies}
  - {functions: "hip*ExternalSemaphoresAsync", param: [extSemArray, paramsArray], length: numExtSems}
  - {functions: "hip*BatchAsync", param: [dsts, srcs, sizes], length: count}
  - {functions: "hip*BatchAsync", param: [attrs, attrsIdxs], length: numAttrs}
  - {functions: "hip*BatchAsync", param: opList, length: numOps}
  - functions: ["hip*SetAccess", "hipGraphics*Resources", hipStreamBatchMemOp, hipMemMapArrayAsync]
    param: [desc, desc_list, resources, paramArray, mapInfoList]
    length: count
  - {functions: [hipModuleLoadDataEx, "hipLink*"], param: [options, optionValues], length: numOptions}
  - {functions: "hipLibraryLoad*", param: [jitOptions, jitOptionsValues], length: numJitOptions}
  - {functions: "hipLibraryLoad*", param: [libraryOptions, libraryOptionValues], length: numLibraryOptions}
  - {functions: "hip*GetAttributes", param: [data, data_sizes], length: numAttributes|num_attributes}
  - {functions: "hip*GetAttributes", param: attributes, points_to: enum, length: numAttributes|num_attributes}
  - {functions: "hip*MultiDevice", param: launchParamsList, length: numDevices}
  - {functions: hipSetValidDevices, param: device_arr, length: len}
  - {functions: hipExtStreamCreateWithCUMask, param: cuMask, length: cuMaskSize}
  - {functions: hipTexRefSetBorderColor, param: pBorderColor, direction: in, length: 4}
  # Host arrays that come back. Where the length is a pointer, the function is first asked for it.
  - functions: ["hipGraphGet*", "hipGraphNodeGetDepend*"]
    param: [nodes, pRootNodes, from, to, pDependencies, pDependentNodes]
    direction: out
    length: numNodes|pNumRootNodes|numEdges|pNumDependencies|pNumDependentNodes
  - {functions: hipExtStreamGetCUMask, param: cuMask, direction: out, length: cuMaskSize}
  - {functions: hipTexRefGetBorderColor, param: pBorderColor, direction: out, length: 4}
  # Values that go in and come back changed.
  - {functions: hipThreadExchangeStreamCaptureMode, param: mode, direction: inout}
  # Kernels.
  - functions: "hip*Launch*Kernel*"
    param: [kernelParams, args, params]
    points_to: pointer
    direction: in
    rank: arguments
  - {functions: "hip*Launch*Kernel*", param: extra, direction: in, rank: address, memory: host}
  # Where memory lies.
  - {functions: "*", type: hipDeviceptr_t, memory: device}
  - {functions: "*", param: [srcHost, dstHost, image, code], memory: host}
  - {functions: hipFreeAsync, param: dev_ptr, memory: device}
  # Statuses that are answers.
  - {functions: [hipStreamQuery, hipEventQuery], false_on: hipErrorNotReady}
  - {functions: [hipGetLastError, hipPeekAtLastError, hipExtGetLastError], returns: status}
  - {functions: [hipGetErrorName, hipGetErrorString, hipGetLastError, hipPeekAtLastError], blocking: false}
types:  # these would have the names of other types
  HIP_LAUNCH_CONFIG: {name: DrvLaunchConfig}
  HIP_RESOURCE_DESC: {name: DrvResourceDesc}
  HIP_RESOURCE_VIEW_DESC: {name: DrvResourceViewDesc}
  HIP_TEXTURE_DESC: {name: DrvTextureDesc}
  HIPresourceViewFormat: {name: DrvResourceViewFormat}
  hipPointer_attribute: {name: DrvPointerAttribute}
superseded: [hipGetDevicePropertiesR0000, hipChooseDeviceR0000]
