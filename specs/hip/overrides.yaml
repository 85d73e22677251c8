schema: 1
style:
  prefixes: [HIP, hip]
  version_suffix: '_v\d+|R\d{4}'
  per_thread_suffixes: [_spt]
  error: HIPError
  words: {P2P: P2p, HtoD: Htod, DtoH: Dtoh, DtoD: Dtod, DtoA: Dtoa, AtoD: Atod, HtoA: Htoa, AtoH: Atoh, AtoA: Atoa, D2D: D2d,
          D3D11: D3d11, D3D12: D3d12, HIP_DEPRECATED: HIP_DEPRECATION, PciDomainId: PciDomain,
          IRtoISA: IrToIsa}
  binary_fields: [bytes, "reserved*", luid, internal]
rules:
  - {functions: [hipGetErrorName, hipGetErrorString, hipGetLastError, hipPeekAtLastError], blocking: false}
types:  # these would have the names of other types
  HIP_LAUNCH_CONFIG: {name: DrvLaunchConfig}
  HIP_RESOURCE_DESC: {name: DrvResourceDesc}
  HIP_RESOURCE_VIEW_DESC: {name: DrvResourceViewDesc}
  HIP_TEXTURE_DESC: {name: DrvTextureDesc}
  HIPresourceViewFormat: {name: DrvResourceViewFormat}
  hipPointer_attribute: {name: DrvPointerAttribute}
superseded: [hipGetDevicePropertiesR0000, hipChooseDeviceR0000]
present:
  - declaration: >-
      hipError_t hipExtModuleLaunchKernel(hipFunction_t f, uint32_t globalWorkSizeX, uint32_t globalWorkSizeY,
      uint32_t globalWorkSizeZ, uint32_t localWorkSizeX, uint32_t localWorkSizeY, uint32_t localWorkSizeZ,
      size_t sharedMemBytes, hipStream_t hStream, void **kernelParams, void **extra, hipEvent_t startEvent,
      hipEvent_t stopEvent, uint32_t flags)
    reason: hip_ext.h declares it for C++ alone, and the wheel of 7.1 lacks that header
unbound:
  - {names: [hipHccModuleLaunchKernel], reason: "it is deprecated, and hip_ext.h declares it for C++ alone"}
