# Loading, compiling and linking code.
schema: 1
rules:
  - functions: [cuModuleLoadData, cuModuleLoadDataEx, cuModuleLoadFatBinary, cuLibraryLoadData]
    param: [image, fatCubin, code]
    memory: host
    reason: the image itself says how long it is, by its header or by the null after PTX

  - {functions: [cuModuleLoadDataEx, "cuLink*"], param: [options, optionValues], length: numOptions, optional: false}
  - {functions: "cuLibraryLoad*", param: [jitOptions, jitOptionsValues], length: numJitOptions, optional: false}
  # The driver replaces some values with its answers. The options that point to arrays of names are not checked.
  - functions: [cuModuleLoadDataEx, "cuLink*", "cuLibraryLoad*"]
    param: [optionValues, jitOptionsValues]
    direction: update
    on_failure: true
    memory: host
    selector: options|jitOptions
    sized_by:
      CU_JIT_INFO_LOG_BUFFER: CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES
      CU_JIT_ERROR_LOG_BUFFER: CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES

  # The linker goes on writing to its option values and logs.
  - {functions: cuLinkCreate, param: optionValues, keep: cuLinkDestroy(stateOut)}
  - {functions: [cuLinkAddData, cuLinkAddFile, cuLinkComplete], param: state, refreshes: cuLinkDestroy}

  - functions: "cuLibraryLoad*"
    param: [libraryOptions, libraryOptionValues]
    length: numLibraryOptions
    optional: false
  - functions: "cuLibraryLoad*"
    param: libraryOptionValues
    keep: cuLibraryUnload(library)
    reason: a value is a number or points to a table, as its option says
  # With the option that promises to preserve the code, the driver makes no copy of it.
  - {functions: cuLibraryLoadData, param: code, keep: cuLibraryUnload(library)}
functions:
  cuLinkAddData:
    params: {data: {memory: host, access: read, size: size, terminated: true}}
  cuLinkComplete:
    params: {cubinOut: {rank: borrowed, filled: sizeOut}}
