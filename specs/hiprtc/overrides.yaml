schema: 1
style:
  prefixes: [HIPRTC, hiprtc]
  error: HIPRTCError
  # From 6.4 on, the linker takes HIP's own enums. With these words, their members keep the names that they had.
  words: {FatBinary: Fatbinary, FromContext: FromHipcontext, Sm3xOpt: NewSm3xOpt, SymbolAddresses: SymbolAddress,
          IRtoISA: IrToIsa}
types:
  hipJitInputType: {name: JitInputType}
  hipJitOption: {name: JitOption}
rules:
  - {functions: [hiprtcVersion, hiprtcGetErrorString], blocking: false}
  - {functions: [hiprtcVersion, "hiprtcGet*", hiprtcLinkComplete], points_to: [number, pointer], direction: out}
  - {functions: "*", param: [src, name_expression, file_path], optional: false}
  - {functions: "hiprtcLink*", param: [option_ptr, options_ptr], length: num_options, optional: false}
  - functions: "hiprtcLink*"
    param: [option_vals_pptr, option_values]
    length: num_options
    optional: false
    memory: host
    selector: option_ptr|options_ptr
    sized_by:
      HIPRTC_JIT_INFO_LOG_BUFFER: HIPRTC_JIT_INFO_LOG_BUFFER_SIZE_BYTES
      HIPRTC_JIT_ERROR_LOG_BUFFER: HIPRTC_JIT_ERROR_LOG_BUFFER_SIZE_BYTES
      HIPRTC_JIT_IR_TO_ISA_OPT_EXT: pointers(HIPRTC_JIT_IR_TO_ISA_OPT_COUNT_EXT)
    keep: hiprtcLinkDestroy(hip_link_state_ptr|hip_link_state)
functions:
  hiprtcCreateProgram:
    params:
      prog: {direction: out, reason: "the header says that it also goes in, but it is only written"}
      headers: {length: numHeaders, optional: false}
      includeNames: {length: numHeaders, optional: false}
  hiprtcGetLoweredName:
    params: {lowered_name: {reason: "the header says that it also goes in, but one string comes back"}}
  hiprtcDestroyProgram:
    params: {prog: {direction: inout}}
  hiprtcCompileProgram:
    log: hiprtcGetProgramLog
    params: {options: {length: numOptions, optional: false}}
  hiprtcGetProgramLog:
    params: {log: {direction: out, rank: text, length: hiprtcGetProgramLogSize()}}
  hiprtcGetCode:
    params: {code: {direction: out, rank: bytes, length: hiprtcGetCodeSize()}}
  hiprtcGetBitcode:
    params: {bitcode: {direction: out, rank: bytes, length: hiprtcGetBitcodeSize()}}
  hiprtcLinkCreate:
    params: {hip_link_state_ptr: {direction: out}}
  hiprtcLinkAddData:
    params: {image: {rank: image, access: read, size: image_size}}
  hiprtcLinkComplete:
    params: {bin_out: {rank: borrowed, filled: size_out}}
