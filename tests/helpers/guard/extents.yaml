# How much memory each pointer reaches. Model-labelled from the vendors' headers and manuals, and not from specs/:
# keep it so, or the test only agrees with itself.
#
# An extent is a C expression that counts items. For a `void *` or a device pointer, or where the count's own
# documentation says "in bytes", it counts bytes. `{a|b}` is the first of those parameters or fields that exists; a rule
# that names none is passed over. REPORTED is what the stand-in answers whenever it is asked for a number.
#   read ...   the memory is only read, though it is not const
#   none       the call does not reach through it: a handle, a key, or the bounds of an allocation
#   unknown    the call reaches through it, as far as something that is no argument says
#   lent       it is set to REPORTED items of the library's own
# A pointer with a type and no rule reaches one item, or to the end of its string.

# The first rule whose patterns match is used. `items` is the extent of what item `i` of an array points to.
parameters:
  # The compilers and linkers beside NVRTC, and cuFile.
  - {functions: "(__nvJitLink|nvvm|nvFatbin|hiprtc)Get.*", names: "log|cubin|ptx|ltoir|buffer|code|bitcode", extent: REPORTED}
  - {functions: "(nvvm.*AddModule|nvFatbinAdd).*", names: "buffer|code", extent: "{size}"}
  - {functions: nvFatbinCreate, names: options, extent: "{optionsCount}"}
  - {functions: hiprtcGetLoweredName, names: lowered_name, extent: "1"}
  - {functions: hiprtcLinkAddData, names: image, extent: "read {image_size}"}
  - {functions: "hiprtcLink.*", names: "options?_ptr", extent: "read {num_options}"}
  - {functions: "hiprtcLink.*", names: "option_values|option_vals_pptr", extent: "read {num_options}"}
  - {functions: cuFileRead, names: bufPtr_base, extent: "{bufPtr_offset} + {size}"}
  - {functions: cuFileWrite, names: bufPtr_base, extent: "{bufPtr_offset} + {size}"}
  - {functions: "cuFile(Read|Write)v", names: iov, extent: "{iovcnt}"}
  - {functions: cuFileBufRegister, names: bufPtr_base, extent: "{length}"}
  - {functions: cuFileBufDeregister, names: bufPtr_base, extent: none}
  - {functions: "cuFile.*Async", names: bufPtr_base, extent: unknown}
  - {functions: "cuFile.*Async", names: "size_p|file_offset_p|bufPtr_offset_p", extent: read 1}
  - {functions: "cuFile[GS]etParameter.*", names: "size_values|count_values", extent: "{len}"}
  - {functions: cuFileGetParameterString, names: desc_str, extent: "{len}"}
  - {functions: "cuFileBatchIO.*", names: iocbp, extent: "{nr}"}

  # Copies and fills. HIP's source counts the width of a D2D fill in bytes, whatever its header says.
  - {functions: "cuMemsetD2D8.*|hipMemsetD2D.*", names: "dst|dstDevice", extent: "{dstPitch} * ({Height|height} - 1) + {Width|width}"}
  - {functions: ".*MemsetD2D16.*", names: "dst|dstDevice", extent: "{dstPitch} * ({Height|height} - 1) + 2 * {Width|width}"}
  - {functions: ".*MemsetD2D32.*", names: "dst|dstDevice", extent: "{dstPitch} * ({Height|height} - 1) + 4 * {Width|width}"}
  - {functions: ".*MemsetD16.*", names: "dst|dest|dstDevice", extent: "2 * {N|count}"}
  - {functions: ".*MemsetD32.*", names: "dst|dest|dstDevice", extent: "4 * {N|count}"}
  - {functions: ".*Mem(cpy|set)2D.*", names: "dst|devPtr", extent: "{dpitch|pitch} * ({height} - 1) + {width}"}
  - {functions: ".*Memcpy2D.*", names: src, extent: "{spitch} * ({height} - 1) + {width}"}
  - {functions: ".*Mem(cpy|set).*", names: "dst|dest|devPtr|dstHost|dstDevice", extent: "{ByteCount|sizeBytes|count|size|N}"}
  - {functions: ".*Memcpy.*", names: "src|srcHost|srcDevice", extent: "read {ByteCount|sizeBytes|count|size}"}
  - {names: dsts, extent: "{count}", items: "{sizes}[i]"}
  - {names: srcs, extent: "{count}", items: "read {sizes}[i]"}
  - {functions: ".*Discard.*", names: dptrs, extent: "{count}", items: "{sizes}[i]"}
  - {names: "dptrs|sizes", extent: "{count}"}
  - {names: "attrs|attrsIdxs", extent: "{numAttrs}"}
  - {names: "prefetchLocs|prefetchLocIdxs", extent: "{numPrefetchLocs}"}
  - {functions: ".*StreamWaitValue32.*", names: "addr|ptr", extent: read 4}
  - {functions: ".*StreamWaitValue64.*", names: "addr|ptr", extent: read 8}
  - {functions: ".*StreamWriteValue32.*", names: "addr|ptr", extent: "4"}
  - {functions: ".*StreamWriteValue64.*", names: "addr|ptr", extent: "8"}
  - {functions: ".*HostRegister.*", names: "p|ptr|hostPtr", extent: "read {bytesize|size|sizeBytes}"}
  - {functions: "..?.?.?(TexRefSetAddress|BindTexture)(_v2)?", names: "dptr|devPtr", extent: "read {bytes|size}"}
  - {functions: ".*BindTexture2D", names: devPtr, extent: unknown}
  - {functions: ".*TexRefSetAddress2D.*", names: dptr, extent: unknown}

  # Attributes. `attribute_size` is in the last section.
  - {functions: ".*MemRangeGetAttribute", names: data, extent: "{dataSize|data_size}"}
  - {functions: ".*MemRangeGetAttributes", names: data, extent: "{numAttributes|num_attributes}", items: "{dataSizes|data_sizes}[i]"}
  - {functions: ".*PointerGetAttributes", names: data, extent: "{numAttributes}", items: "attribute_size({attributes}[i])"}
  - {names: "attributes|dataSizes|data_sizes", extent: "{numAttributes|num_attributes}"}
  - {functions: "cuCoredumpGet.*", names: value, extent: "{size}"}
  - {functions: "cuCoredumpSet.*", names: value, extent: "read {size}"}
  - {functions: "cublasLt.*Attribute", names: buf, extent: "{sizeInBytes}"}
  - {functions: ".*(Pointer|MemPool|GraphMem)Get.*|.*GetGraphMemAttribute", names: "data|value", extent: "attribute_size({attr|attribute})"}
  - {functions: ".*(Pointer|MemPool)SetAttribute|.*SetGraphMemAttribute", names: value, extent: "read attribute_size({attr|attribute})"}

  # A count beside an array.
  - {names: "dependencies_out|edgeData_out|cubinOut|hipBinOut|pch", extent: lent}
  - names: "p?[dD]ependencies|p?[dD]ependentNodes|dependencyData|edgeData|from|to|nodes|p?[rR]ootNodes"
    extent: "{numDependencies|pNumDependencies|numDependentNodes|pNumDependentNodes|numEdges|numNodes|numRootNodes|pNumRootNodes}"
  - {names: "extSemArray|paramsArray", extent: "{numExtSems|numParams|count}"}
  - {names: launchParamsList, extent: "{numDevices}"}
  - {names: opList, extent: "{numOps}"}
  - {names: "resources|capabilities|operations|mapInfoList|map|descList|desc_list|paramArray", extent: "{count|nbResources}"}
  - {functions: ".*MemSetAccess", names: desc, extent: "{count}"}
  - {functions: ".*SmResourceSplit.*", names: "result|groupParams", extent: "{nbGroups}"}
  - {names: "kernels|functions", extent: "{numKernels|numFunctions}"}
  - {names: cliqueInfo, extent: "{count}"}
  - {functions: ".*MemGetLocationInfo", names: location_out, extent: "({size} + {summaryGranularity} - 1) / {summaryGranularity}"}
  - {names: pCudaDevices, extent: "{cudaDeviceCount}"}
  - {names: device_arr, extent: "{len}"}
  - {names: cuMask, extent: "{cuMaskSize}"}
  - {names: "globalDim|boxDim|elementStrides", extent: "{tensorRank}"}
  - {names: globalStrides, extent: "{tensorRank} - 1"}
  - {names: "pixelBox(Lower|Upper)Corner", extent: "{tensorRank} - 2"}
  - {names: pBorderColor, extent: "4"}
  - {names: luid, extent: "8"}
  - {names: "p?[lL]ogBuffer", extent: "{bufferSize}"}
  - {functions: ".*LogsDumpToMemory", names: buffer, extent: "{size}"}
  - {functions: "(cu|hip).*Get(Name|PCIBusId)", names: "name|pciBusId", extent: "{len}"}

  # Code, its options and its arguments. The caller's options are two logs, each followed by its size.
  - {functions: "hipLibraryLoad.*", names: jitOptionsValues, extent: "{numJitOptions}"}  # HIP refuses any option
  - {names: "optionValues|jitOptionsValues", extent: "{numOptions|numJitOptions}", items: "i % 2 ? 0 : (size_t){optionValues|jitOptionsValues}[i + 1]"}
  - {names: "options|jitOptions", extent: "{numOptions|numJitOptions}"}
  - {names: "libraryOptions|libraryOptionValues", extent: "{numLibraryOptions}"}
  - {functions: ".*LinkAddData.*", names: data, extent: "read {size}"}
  - {functions: "cuParamSetv|.*SetupArgument", names: "ptr|arg", extent: "read {numbytes|size}"}
  - {names: "image|code|fatCubin|fatbin|extra", functions: ".*(Load|Launch).*", extent: unknown}
  - {functions: ".*Launch.*", names: "kernelParams|args|params", extent: read 2, items: read 8}  # the caller gives two doubles
  - {names: "headers|includeNames", extent: "{numHeaders}"}
  - {functions: "nvrtcGet.*", names: "cubin|LTOIR|optixir|ptx|log|supportedArchs|TileIR|nvvm", extent: REPORTED}

  # What is shared with other processes and libraries. Only a fabric handle (8) is imported by address.
  - {functions: cuLogicalEndpointImport, names: handle, extent: "read attribute_size({handleType})"}
  - {functions: cuLogicalEndpointBindAddr, names: ptr, extent: "{size}"}
  - functions: ".*ExportToShareableHandle|cuLogicalEndpointExport|.*GetHandleForAddressRange"
    names: "shareableHandle|handle_out|shared_handle|handle"
    extent: "attribute_size({handleType|handle_type})"
    void_only: true
  - functions: "cu.*ImportFromShareableHandle"
    names: "osHandle|shareableHandle|handle"
    extent: "read ({handleType|shHandleType} == 8 ? 64 : 0)"
    void_only: true
  - {functions: ".*MemFreeNodeGetParams", names: "dptr_out|dev_ptr", extent: "sizeof(void *)", void_only: true}
  - {functions: ".*ImportFromShareableHandle", names: "osHandle|shareableHandle|shared_handle|handle", extent: none, void_only: true}
  - {names: "nvSciSyncAttrList|userData|payload", extent: none}
  - {functions: ".*WGLGetDevice", names: gpu, extent: none}
  - {functions: ".*D3D11GetDevices", names: devices, extent: "{room}"}

  # cuBLAS and cuBLASLt.
  - {functions: "cublas.gemmGroupedBatched.*", names: "(alpha|beta)_array", extent: "{group_count}"}
  - {functions: ".*GroupedBatched.*", names: "(trans.|[mnk]|ld.)_array|group_size", extent: "{group_count}"}
  - {functions: "cublasLt.*Init_internal", names: "emulationDesc|matLayout|matmulDesc|pref|transformDesc", extent: "{size}", bytes: true}
  - {functions: "cublasLt.*", names: "heuristicResultsArray|algoIdsArray", extent: "{requestedAlgoCount}"}
  - {functions: cublasLtMatmul, names: workspace, extent: "{workspaceSizeInBytes}"}
  - {functions: "cublasLt.*", names: "alpha|beta|[ABCD]|(rows|cols|ld)_array", extent: unknown}
  - {functions: "cublas(?!Lt).*", names: ".*", extent: unknown, void_only: true}

  # NVML. Where a count only comes back, the array has as many items as there are.
  - {functions: "nvml.*PossiblePlacements.*", names: placements, extent: REPORTED}
  - {functions: "nvml.*Get(Gpu|Compute)Instances", names: "gpuInstances|computeInstances", extent: "8"}  # a GPU's slices
  - {functions: nvmlDeviceGetGspFirmwareVersion, names: version, extent: NVML_GSP_FIRMWARE_VERSION_BUF_SIZE}
  - {functions: "nvml.*Get(Vgpu)?Metadata", names: "[vp]gpuMetadata", extent: "{bufferSize}", bytes: true}
  - {functions: nvmlGetVgpuCompatibility, names: "[vp]gpuMetadata", extent: read 1}
  - {functions: nvmlSystemGetDriverBranch, names: branchInfo, extent: "1"}
  - functions: "nvml.*"
    names: "name|version|serial|uuid|partNumber|pgpuMetadata|vgpuPciId|mdevUuid|vmId|vgpuType(Class|Name|LicenseString)|pstates"
    extent: "{length|size|bufferSize}"
  - {functions: "nvml.*", names: "cpuSet|nodeSet", extent: "{cpuSetSize|nodeSetSize}"}
  - {functions: "nvml.*", names: values, extent: "{valuesCount}"}
  - functions: "nvml.*"
    names: "pids|vgpuInstances|infos|vgpuTypeIds|sessionInfos?|utilization(Samples)?|addresses|timestamps|samples|clocksMHz|deviceArray|devices|hwbcEntries"
    extent: "{count|vgpuCount|infoCount|sessionCount|processSamplesCount|vgpuProcessSamplesCount|vgpuInstanceSamplesCount|pageCount|sampleCount|deviceCount|hwbcCount}"

  # Addresses that name an allocation, a function or a variable.
  - {names: "func|f|fPtr|function_address|hostFunction|entryFuncAddr|symbol|symbolPtr", extent: none, void_only: true}
  - functions: ".*(Free|Unregister|Ipc|Advise|Prefetch|AttachMem|RangeGetAttribute|GetLocationInfo|Pointer|MemMap|MemUnmap|etAccess|Address|HostGetFlags|RetainAllocation|PtrGetInfo|UserObjectCreate|MulticastBind).*"
    names: "p|ptr|dptr|devPtr|dev_ptr|addr|pHost|hstPtr|hostPtr|memptr"
    extent: none
    void_only: true
  - {functions: "cuTensorMap.*", names: globalAddress, extent: unknown}

# Pointers in structs that are passed by value, by function.
by_value:
  .*Memset3D.*:
    pitchedDevPtr.ptr: "(({extent.depth} - 1) * {pitchedDevPtr.ysize} + {extent.height} - 1) * {pitchedDevPtr.pitch} + {extent.width}"

# The parameters and fields that may be on the device. The processor itself reads or writes any other.
on_device: "dsts?|dest|srcs?|(dst|src)Device|devPtr|dptrs?|addr|address|ptr|workspace|dstActBytes|bufPtr_base|base"

# Each entry is one way to fill a struct: the caller sets `given`, and the stand-in then uses `fields`. `nested` is a struct
# that has entries of its own. With `reports`, the library sets that field to how many items it has.
# `overfull` names an array inside the struct and its count, which the caller sets to one too many.
structs:
  - {types: "CUfileIOVec.*", fields: {base: "{len}"}}
  - {types: ".*(BATCH_MEM_OP_NODE_PARAMS|BatchMemOpNodeParams).*", fields: {paramArray: "{count}"}}
  - {types: ".*(launchConfig|LaunchConfig|LAUNCH_CONFIG).*", fields: {attrs: "{numAttrs}"}}
  - {types: "CUctxCreateParams.*", fields: {execAffinityParams: "{numExecAffinityParams}"}}
  - {types: ".*(EXT_SEM_.*_NODE_PARAMS|Semaphore.*NodeParams).*", fields: {extSemArray: "{numExtSems}", paramsArray: "{numExtSems}"}}
  - {types: ".*(MEM_ALLOC_NODE_PARAMS|MemAllocNodeParams).*", fields: {accessDescs: "{accessDescCount}"}}
  - {types: "CUcheckpointRestoreArgs.*", fields: {gpuPairs: "{gpuPairsCount}"}}
  - {types: "CUmemDecompressParams.*", fields: {src: "{srcNumBytes}", dst: "{dstNumBytes}", dstActBytes: "1"}}
  - types: ".*(MEMSET_NODE_PARAMS|MemsetParams).*"
    fields: {dst: "{pitch} * ({height} - 1) + {width} * {elementSize}"}
  - types: "CUDA_MEMCPY2D_st|hip_Memcpy2D"
    given: {srcMemoryType: ".*(_HOST|Host)", dstMemoryType: ".*(_DEVICE|Device)"}
    fields:
      srcHost: &source2d "read ({srcY} + {Height} - 1) * {srcPitch} + {srcXInBytes} + {WidthInBytes}"
      dstDevice: &target2d "({dstY} + {Height} - 1) * {dstPitch} + {dstXInBytes} + {WidthInBytes}"
  - types: "CUDA_MEMCPY2D_st|hip_Memcpy2D"
    given: {srcMemoryType: ".*(_DEVICE|Device)", dstMemoryType: ".*(_HOST|Host)"}
    fields: {srcDevice: *source2d, dstHost: *target2d}
  - types: "CUDA_MEMCPY2D_st|hip_Memcpy2D"
    given: {srcMemoryType: ".*(_UNIFIED|Unified)", dstMemoryType: ".*(_UNIFIED|Unified)"}
    fields: {srcDevice: *source2d, dstDevice: *target2d}
  - types: "CUDA_MEMCPY3D(_PEER)?_st|HIP_MEMCPY3D"
    given: {srcMemoryType: ".*(_HOST|Host)", dstMemoryType: ".*(_DEVICE|Device)"}
    fields:
      srcHost: &source3d "read (({srcZ} + {Depth} - 1) * {srcHeight} + {srcY} + {Height} - 1) * {srcPitch} + {srcXInBytes} + {WidthInBytes}"
      dstDevice: &target3d "(({dstZ} + {Depth} - 1) * {dstHeight} + {dstY} + {Height} - 1) * {dstPitch} + {dstXInBytes} + {WidthInBytes}"
  - types: "CUDA_MEMCPY3D(_PEER)?_st|HIP_MEMCPY3D"
    given: {srcMemoryType: ".*(_DEVICE|Device)", dstMemoryType: ".*(_HOST|Host)"}
    fields: {srcDevice: *source3d, dstHost: *target3d}
  - types: "CUDA_MEMCPY3D(_PEER)?_st|HIP_MEMCPY3D"
    given: {srcMemoryType: ".*(_UNIFIED|Unified)", dstMemoryType: ".*(_UNIFIED|Unified)"}
    fields: {srcDevice: *source3d, dstDevice: *target3d}
  - types: "(cuda|hip)Memcpy3D(Peer)?Parms"
    fields:
      srcPtr.ptr: "read (({srcPos.z} + {extent.depth} - 1) * {srcPtr.ysize} + {srcPos.y} + {extent.height} - 1) * {srcPtr.pitch} + {srcPos.x} + {extent.width}"
      dstPtr.ptr: "(({dstPos.z} + {extent.depth} - 1) * {dstPtr.ysize} + {dstPos.y} + {extent.height} - 1) * {dstPtr.pitch} + {dstPos.x} + {extent.width}"
  - types: "CUDA_MEMCPY3D_BATCH_OP.*|(cuda|hip)Memcpy3DBatchOp"
    given: {src.type: ".*(_POINTER|Pointer)", dst.type: ".*(_POINTER|Pointer)"}
    fields:
      src.op.ptr.ptr: "read (({extent.depth} - 1) * {src.op.ptr.layerHeight} + {extent.height} - 1) * {src.op.ptr.rowLength} + {extent.width}"
      dst.op.ptr.ptr: "(({extent.depth} - 1) * {dst.op.ptr.layerHeight} + {extent.height} - 1) * {dst.op.ptr.rowLength} + {extent.width}"
  - types: "CUDA_MEMCPY3D_BATCH_OP.*|(cuda|hip)Memcpy3DBatchOp"  # with no row length, there are no gaps
    given: {src.type: ".*(_POINTER|Pointer)", dst.type: ".*(_POINTER|Pointer)", src.op.ptr.rowLength: 0}
    fields:
      src.op.ptr.ptr: "read {extent.depth} * {extent.height} * {extent.width}"
      dst.op.ptr.ptr: "{extent.depth} * {extent.height} * {extent.width}"
  - types: "(cuda|hip)ResourceDesc"
    given: {resType: ".*Pitch2D", res.pitch2D.desc.x: 32}
    fields: {res.pitch2D.devPtr: "read ({res.pitch2D.height} - 1) * {res.pitch2D.pitchInBytes} + 4 * {res.pitch2D.width}"}
  - types: "(CUDA|HIP)_RESOURCE_DESC.*"
    given: {resType: ".*_PITCH2D", res.pitch2D.format: ".*_FORMAT_FLOAT"}
    fields:
      res.pitch2D.devPtr: "read ({res.pitch2D.height} - 1) * {res.pitch2D.pitchInBytes} + 4 * {res.pitch2D.numChannels} * {res.pitch2D.width}"
  - types: "CUDA_RESOURCE_DESC.*|HIP_RESOURCE_DESC.*|(cuda|hip)ResourceDesc"
    given: {resType: ".*(_LINEAR|Linear)"}
    fields: {res.linear.devPtr: "read {res.linear.sizeInBytes}"}
  - types: "CUstreamBatchMemOpParams.*|hipStreamBatchMemOpParams.*"
    given: {operation: ".*(WRITE_VALUE_32|WriteValue32)"}
    fields: {writeValue.address: "4"}
  - types: "CUstreamBatchMemOpParams.*|hipStreamBatchMemOpParams.*"
    given: {operation: ".*(WRITE_VALUE_64|WriteValue64)"}
    fields: {writeValue.address: "8"}
  - types: "CUstreamBatchMemOpParams.*|hipStreamBatchMemOpParams.*"
    given: {operation: ".*(WAIT_VALUE_64|WaitValue64)"}
    fields: {waitValue.address: read 8}
  - {types: &node ".*[gG]raphNodeParams(_st)?", given: {type: ".*(_MEMCPY|Memcpy)"}, fields: {memcpy.copyParams: nested}}
  - {types: *node, given: {type: ".*(_MEMSET|Memset)"}, fields: {memset: nested}}
  - {types: *node, given: {type: ".*(_MEM_ALLOC|MemAlloc)"}, fields: {alloc: nested}}
  - {types: *node, given: {type: ".*(_SEMAS_SIGNAL|SemaphoreSignal)"}, fields: {extSemSignal: nested}}
  - {types: *node, given: {type: ".*(_SEMAS_WAIT|SemaphoreWait)"}, fields: {extSemWait: nested}}
  - {types: "CUgraphNodeParams_st", given: {type: ".*_BATCH_MEM_OP"}, fields: {memOp: nested}}
  - {types: "nvmlProcessDetailList.*", fields: {procArray: "{numProcArrayEntries}"}, reports: numProcArrayEntries}
  - {types: "nvmlProcessesUtilizationInfo.*", fields: {procUtilArray: "{processSamplesCount}"}, reports: processSamplesCount}
  - {types: "nvmlEccSramUniqueUncorrectedErrorCounts.*", fields: {entries: "{entryCount}"}, reports: entryCount}
  - {types: "nvmlVgpu(PlacementList|CreatablePlacementInfo).*", fields: {placementIds: "{count}"}, reports: count}
  - {types: "nvmlVgpuInstancesUtilizationInfo.*", fields: {vgpuUtilArray: "{vgpuInstanceCount}"}, reports: vgpuInstanceCount}
  - {types: "nvmlVgpuProcessesUtilizationInfo.*", fields: {vgpuProcUtilArray: "{vgpuProcessCount}"}, reports: vgpuProcessCount}
  - {types: "nvmlVgpuTypeIdInfo.*", fields: {vgpuTypeIds: "{vgpuCount}"}, reports: vgpuCount}
  - {types: "nvmlActiveVgpuInstanceInfo.*", fields: {vgpuInstances: "{vgpuCount}"}, reports: vgpuCount}
  - {types: "nvmlSystemEventSetWaitRequest.*", fields: {data: "{dataSize}"}}
  - {types: "nvmlGpmMetricsGet_t", overfull: {metrics: numMetrics}}
  - {types: "nvmlPRMTLV.*", overfull: {inData: dataSize}}
  - {types: "nvmlPRMCounterList.*", fields: {counters: "{numCounters}"}}

# The C type of each attribute whose own comment does not give one as "(value type = ...)". The first match is used.
# No header gives the width of the mask of handle types, nor of HIP's booleans: those two follow specs/, and prove nothing.
attributes:
  CU_POINTER_ATTRIBUTE_P2P_TOKENS: CUDA_POINTER_ATTRIBUTE_P2P_TOKENS
  HIP_POINTER_ATTRIBUTE_P2P_TOKENS: char[0]  # not supported
  .*_POINTER_ATTRIBUTE_(CONTEXT|.*_POINTER|.*_ADDR|MEMPOOL_HANDLE): void *
  .*_POINTER_ATTRIBUTE_.*_SIZE: size_t
  .*_POINTER_ATTRIBUTE_(.*_ID|ALLOWED_HANDLE_TYPES): unsigned long long
  HIP_POINTER_ATTRIBUTE_(IS_MANAGED|MAPPED): _Bool
  .*_POINTER_ATTRIBUTE_.*: int
  .*(HANDLE_TYPE_(NONE|MAX)|HandleType(None|Max)): char[0]
  .*(_POSIX_FILE_DESCRIPTOR|PosixFileDescriptor|_DMA_BUF_FD|DmaBufFd): int
  .*(HANDLE_TYPE_WIN32|HandleTypeWin32).*: void *
  .*(HANDLE_TYPE_FABRIC|HandleTypeFabric): char[64]
  hipGraphMemAttr.*: uint64_t
  hipMemPoolReuse.*: int
