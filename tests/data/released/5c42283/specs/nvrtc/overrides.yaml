schema: 1
style:
  prefixes: [NVRTC, nvrtc]
  words: {OptiXIR: OptixIr}
  error: NVRTCError
rules:
  - {functions: [nvrtcVersion, nvrtcGetErrorString], blocking: false}
