schema: 1
rules:
  # Host arrays that go in. Their length is the sequence's.
  - functions: ["hip*SetAccess", "hipGraphics*Resources", hipStreamBatchMemOp, hipMemMapArrayAsync]
    param: [desc, desc_list, resources, paramArray, mapInfoList]
    length: count
  - {functions: "hip*GetAttributes", param: [data, data_sizes], length: numAttributes|num_attributes, optional: false}
  - functions: "hip*GetAttributes"
    param: attributes
    points_to: enum
    length: numAttributes|num_attributes
    optional: false
  - {functions: hipExtStreamCreateWithCUMask, param: cuMask, length: cuMaskSize}
  # Host arrays that come back. Where the length is a pointer, the function is first asked for it.
  - {functions: hipExtStreamGetCUMask, param: cuMask, direction: out, length: cuMaskSize}
  # Kernels.
  - functions: "hip*Launch*Kernel*"
    param: [kernelParams, args, params]
    points_to: pointer
    direction: in
    rank: arguments
  - functions: "hip*Launch*Kernel*"
    param: extra
    rank: address
    memory: host
    access: read
    ends_at: 3  # HIP_LAUNCH_PARAM_END
    sized_by: {1: 2}  # the packed arguments, and their size
  # Names and paths.
  - {functions: "*", except: hipLinkAddData, points_to: char, const: true, optional: false}
  # The options of the compiler and the linker.
  - {functions: [hipModuleLoadDataEx, "hipLink*"], param: [options, optionValues], length: numOptions, optional: false}
  - functions: [hipModuleLoadDataEx, "hipLink*"]
    param: optionValues
    memory: host
    selector: options
    sized_by:
      hipJitOptionInfoLogBuffer: hipJitOptionInfoLogBufferSizeBytes
      hipJitOptionErrorLogBuffer: hipJitOptionErrorLogBufferSizeBytes
      hipJitOptionIRtoISAOptExt: pointers(hipJitOptionIRtoISAOptCountExt)
  - {functions: hipLibraryEnumerateKernels, param: kernels, direction: out, length: numKernels}
  - {functions: "hipLibraryLoad*", param: [jitOptions, jitOptionsValues], length: numJitOptions}
  - {functions: "hipLibraryLoad*", param: [libraryOptions, libraryOptionValues], length: numLibraryOptions}
  - functions: [hipLibraryLoadData, hipLibraryLoadFromFile]
    param: [jitOptions, jitOptionsValues, libraryOptions, libraryOptionValues]
    reason: HIP refuses compiler options here and ignores library options, so it follows no item
functions:
  __hipGetPCH:
    params: {pch: {rank: borrowed, length: size}}
  hipLinkComplete:
    params: {hipBinOut: {rank: borrowed, filled: sizeOut}}
