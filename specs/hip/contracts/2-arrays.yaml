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
    reason: the list ends at a marker and holds raw addresses; neither is checked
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
  - functions: hipLinkCreate
    param: optionValues
    reason: the table of strings in hipJitOptionIRtoISAOptExt is not compared with the count in another option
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
